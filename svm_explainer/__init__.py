"""What the pages of SVM Explainer are made of."""

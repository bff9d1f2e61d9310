"""The page "Your data": a form for the user's file, and an SVM that is tested on held-out rows."""

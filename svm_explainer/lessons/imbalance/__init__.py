"""Rare classes: class weights, precision and recall, and probabilities."""

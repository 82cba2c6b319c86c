"""A penalty beside the data term: ridge, lasso and the SVM."""

"""Start here: rating, predicting and recommending."""

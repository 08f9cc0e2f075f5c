"""The results of batches, as text and charts."""

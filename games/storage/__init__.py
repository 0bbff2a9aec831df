"""The versioned write, a move's compiled queries, and finishing a round."""

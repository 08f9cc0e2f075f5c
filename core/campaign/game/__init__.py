"""A campaign in progress: where its truth, its minds and its battles meet."""

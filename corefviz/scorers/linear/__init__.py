"""What the two linear rankers, `news` and `cluster`, share: their features and their weights."""

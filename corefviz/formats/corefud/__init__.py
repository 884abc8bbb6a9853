"""CorefUD: CoNLL-U with mentions as brackets in the last column."""

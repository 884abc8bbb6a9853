"""Narrative schemas (Chambers and Jurafsky 2009): verbs that go together, and the roles that they share."""

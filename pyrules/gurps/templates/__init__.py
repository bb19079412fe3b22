"""Templates: lists of rows that a hero takes whole, or chooses from (B258, B445)."""

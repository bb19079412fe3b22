"""The moves of a hero in any campaign who plays under a GM: joining, settings and grants."""

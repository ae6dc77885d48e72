"""What goes on inside a resident."""

"""Stat blocks as they come out of the book's PDF: text to pieces, pieces to blocks, blocks to sheets."""

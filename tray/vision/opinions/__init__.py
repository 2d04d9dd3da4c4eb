"""What each net, and the pip count, makes of a picture."""

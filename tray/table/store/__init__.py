"""The journal and the photos on the disk, and what is done when the disk or the journal fails."""

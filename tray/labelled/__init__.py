"""Pictures on disk, with their true faces: loading, adding to and scoring labelled folders."""

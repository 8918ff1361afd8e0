"""Play-by-post transcripts: a reader for each format, who is who, the rulings, and the reports."""

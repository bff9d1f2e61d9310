"""What students move in the lessons, as edits of a page's options."""

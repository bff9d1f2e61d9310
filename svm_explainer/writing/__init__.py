"""Our own text for the screen: Markdown, typeset mathematics and the glossary."""

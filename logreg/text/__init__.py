"""The product's words: the glossary, sentences and lessons."""

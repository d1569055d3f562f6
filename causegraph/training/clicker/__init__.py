"""CLICKER (Su et al.): commonsense carried from English to another language in XLM-R."""

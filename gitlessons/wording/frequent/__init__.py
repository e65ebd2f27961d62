"""The rules that instruction files give most often, each put in the words that the grammar reads.

People order their words freely, so a reader takes out the phrases that it knows, wherever they
stand. If any word is left that could limit the rule, it gives nothing.
"""

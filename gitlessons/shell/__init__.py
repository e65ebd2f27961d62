"""From command text to the programs it runs, the files it touches and what it does to git."""

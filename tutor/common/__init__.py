"""What the features share about the game and its teaching. It searches nothing and keeps no files.

It holds a game in progress, the stored forms of points and positions with their error, the lists of
concepts and audiences, the shapes and tactics that the board alone shows, and the words for these.
"""

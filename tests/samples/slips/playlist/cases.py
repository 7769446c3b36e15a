from playlist import Playlist

from harness.authoring import case, look, raises

SONGS = [("Rain", 185), ("Dusk", 100), ("Echo", 59), ("Tide", 256)]


def holding(count):
    playlist = Playlist()
    for title, seconds in SONGS[:count]:
        playlist.append(title, seconds)
    return playlist


@case("Playlist.append", each=[0, 1, 2, 3])
def appending(count):
    """The song joins the end, and head, tail and size are right."""
    playlist = holding(count)
    playlist.append("Glow", 90)
    look(playlist)


@case("Playlist.insert", weight=3, each=[(0, 0), (1, 0), (1, 1), (3, 0), (3, 1), (3, 2), (3, 3)])
def inserting(count, index):
    """The song goes in at the index."""
    playlist = holding(count)
    playlist.insert(index, "Glow", 90)
    look(playlist)


@case("Playlist.insert", each=[(0, 1), (2, -1), (2, 3)])
def bad_index(count, index):
    """An index out of range raises IndexError and changes nothing."""
    playlist = holding(count)
    with raises(IndexError):
        playlist.insert(index, "Glow", 90)
    look(playlist)


@case("Playlist.remove", weight=3, each=[(1, "Rain"), (3, "Rain"), (3, "Dusk"), (3, "Echo"), (4, "Echo")])
def removing(count, title):
    """The song is unlinked, and True is returned."""
    playlist = holding(count)
    look(playlist.remove(title))
    look(playlist)


@case("Playlist.remove", each=[0, 3])
def removing_missing(count):
    """A missing title gives False and changes nothing."""
    playlist = holding(count)
    look(playlist.remove("Glow"))
    look(playlist)


@case("Playlist.remove")
def removing_repeat():
    """Only the first of two songs with one title goes."""
    playlist = holding(3)
    playlist.append("Dusk", 30)
    look(playlist.remove("Dusk"))
    look(playlist)


@case("Playlist.index_of", each=[(0, "Rain"), (1, "Rain"), (3, "Dusk"), (3, "Echo"), (3, "Glow")])
def finding(count, title):
    """The index is returned, or -1, and nothing changes."""
    playlist = holding(count)
    look(playlist.index_of(title))
    look(playlist)


@case("Playlist.play_next", weight=3, each=[1, 2, 3])
def playing(count):
    """The first song is removed, and its title is returned."""
    playlist = holding(count)
    look(playlist.play_next())
    look(playlist)


@case("Playlist.play_next")
def nothing_to_play():
    """An empty playlist raises IndexError."""
    with raises(IndexError):
        holding(0).play_next()


@case("Playlist.total_time", each=[0, 1, 2, 3, 4])
def timing(count):
    """The total is given as minutes and two digits of seconds."""
    playlist = holding(count)
    look(playlist.total_time())
    look(playlist)


@case("Playlist.reverse", each=[0, 1, 2, 4])
def reversing(count):
    """The links are reversed, and head and tail swap."""
    playlist = holding(count)
    playlist.reverse()
    look(playlist)


@case("Playlist.__str__", each=[0, 1, 3])
def text(count):
    """The titles are joined by arrows, and nothing changes."""
    playlist = holding(count)
    look(str(playlist))
    look(playlist)

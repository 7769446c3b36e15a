from search_tree import SearchTree

from harness.authoring import case, look, raises

BIG = [50, 30, 70, 20, 40, 60, 80, 35, 65, 10]
SHAPES = [[5], [5, 3], [5, 8], [5, 3, 8], [1, 2, 3, 4], [4, 3, 2, 1], [5, 1, 4, 2], BIG]


def holding(keys):
    tree = SearchTree()
    for key in keys:
        tree.insert(key)
    return tree


@case("SearchTree.insert", weight=3, each=SHAPES)
def new_key(keys):
    """A new key becomes a leaf in the right place, and True is returned."""
    tree = holding(keys[:-1])
    look(tree.insert(keys[-1]))
    look(tree)


@case("SearchTree.insert", each=[([5], 5), ([5, 3, 8], 3), (BIG, 65)])
def duplicate(keys, key):
    """A key that is already there is refused."""
    tree = holding(keys)
    look(tree.insert(key))
    look(tree)


@case("SearchTree.contains", each=[([], 1), ([5], 5), ([5], 4), ([5, 3], 3), ([5, 8], 8), (BIG, 35), (BIG, 65), (BIG, 66)])
def searching(keys, key):
    """It says whether the key is there, and changes nothing."""
    tree = holding(keys)
    look(tree.contains(key))
    look(tree)


@case("SearchTree.minimum", weight=3, each=SHAPES)
def smallest(keys):
    """The smallest key is returned, and stays."""
    tree = holding(keys)
    look(tree.minimum())
    look(tree)


@case("SearchTree.minimum")
def no_smallest():
    """An empty tree raises ValueError."""
    with raises(ValueError):
        holding([]).minimum()


@case("SearchTree.height", each=[[], *SHAPES])
def levels(keys):
    """The nodes on the longest path are counted."""
    look(holding(keys).height())


@case("SearchTree.in_order", each=[[], *SHAPES])
def listing(keys):
    """The keys are listed smallest first, on every call."""
    tree = holding(keys)
    look(tree.in_order())
    look(tree.in_order())


@case("SearchTree.count_between", each=[([], 1, 9), ([5], 1, 9), ([5], 5, 5), ([5, 3, 8], 6, 7), (BIG, 30, 60), (BIG, 0, 99), (BIG, 61, 99), (BIG, 60, 30)])
def in_range(keys, low, high):
    """Keys from low to high are counted, both ends included."""
    look(holding(keys).count_between(low, high))


@case("SearchTree.remove", weight=2, each=[([5], 5), ([5, 3], 3), ([5, 8], 8), ([5, 3], 5), ([5, 8], 5), (BIG, 35), (BIG, 20), (BIG, 40), (BIG, 60)])
def at_most_one_child(keys, key):
    """A leaf goes, and an only child takes its parent's place."""
    tree = holding(keys)
    look(tree.remove(key))
    look(tree)


@case("SearchTree.remove", weight=2, each=[([5, 3, 8], 5), ([5, 3, 9, 8, 7], 5), (BIG, 30), (BIG, 50), (BIG, 70)])
def two_children(keys, key):
    """A node with two children takes the next larger key."""
    tree = holding(keys)
    look(tree.remove(key))
    look(tree)


@case("SearchTree.remove", each=[([], 1), ([5], 4), (BIG, 66)])
def absent(keys, key):
    """An absent key gives False, and nothing changes."""
    tree = holding(keys)
    look(tree.remove(key))
    look(tree)

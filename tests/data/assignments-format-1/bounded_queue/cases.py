from bounded_queue import Queue

from harness.authoring import case, look, raises, unchanged

SOME = [[7], [7, 8], [7, 8, 9]]


def holding(items):
    queue = Queue(capacity=5)
    for item in items:
        queue.enqueue(item)
    return queue


@case("Queue.enqueue", weight=3, each=[[], *SOME])
def joins_the_tail(items):
    """The item goes to the tail, and True is returned."""
    queue = holding(items)
    look(queue.enqueue(1))
    look(queue)


@case("Queue.enqueue")
def full():
    """A full queue refuses."""
    queue = holding([1, 2, 3, 4, 5])
    with unchanged(queue):
        look(queue.enqueue(6))


@case("Queue.dequeue", weight=3, each=SOME)
def oldest_first(items):
    """The oldest item is removed and returned."""
    queue = holding(items)
    look(queue.dequeue())
    look(queue)


@case("Queue.dequeue")
def nothing_to_dequeue():
    """An empty queue raises IndexError."""
    with raises(IndexError):
        holding([]).dequeue()


@case("Queue.peek", each=SOME)
def peeking(items):
    """The oldest item is returned, and stays."""
    queue = holding(items[::-1])
    with unchanged(queue):
        look(queue.peek())


@case("Queue.peek")
def nothing_to_peek_at():
    """An empty queue raises IndexError."""
    with raises(IndexError):
        holding([]).peek()


@case("Queue.__str__", each=[[], *SOME])
def text(items):
    """The items are shown oldest first."""
    look(str(holding(items)))

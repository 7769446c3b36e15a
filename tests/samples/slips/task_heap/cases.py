from task_heap import TaskHeap

from harness.authoring import case, look, raises

NAMES = ["wash", "cook", "shop", "read", "mend", "iron", "dust", "pack", "bake"]
SOME = [[4], [4, 2], [2, 4], [3, 3, 3], [1, 5, 2, 7], [1, 2, 5, 3, 4], [9, 8, 7, 6, 5, 4, 3, 2, 1],
        [5, 12, 3, 8, 1, 9, 2, 8]]


def holding(priorities):
    heap = TaskHeap()
    for name, priority in zip(NAMES, priorities):
        heap.add(name, priority)
    return heap


@case("TaskHeap.add", weight=3, each=SOME)
def adding(priorities):
    """Each new task rises to its place."""
    look(holding(priorities))


@case("TaskHeap.add")
def duplicate():
    """A name that is already waiting is refused."""
    heap = holding([4, 2])
    with raises(ValueError):
        heap.add("wash", 1)
    look(heap)


@case("TaskHeap.peek", each=[[], *SOME[:5]])
def peeking(priorities):
    """The first name, or None, is returned and nothing changes."""
    heap = holding(priorities)
    look(heap.peek())
    look(heap)


@case("TaskHeap.pop", weight=2, each=SOME)
def pop_once(priorities):
    """The first task is removed and counted, and the heap is repaired."""
    heap = holding(priorities)
    look(heap.pop())
    look(heap)


@case("TaskHeap.pop", weight=2, each=SOME)
def pop_all(priorities):
    """Tasks come out in order."""
    heap = holding(priorities)
    look([heap.pop() for _ in priorities])
    look(heap)


@case("TaskHeap.pop")
def pop_empty():
    """An empty heap raises IndexError."""
    with raises(IndexError):
        holding([]).pop()


@case("TaskHeap.priority_of", weight=2, each=NAMES[:4])
def lookup(name):
    """The task's priority is returned."""
    look(holding([6, 5, 9, 7]).priority_of(name))


@case("TaskHeap.priority_of", each=[[], [4, 2]])
def lookup_missing(priorities):
    """An unknown name raises KeyError."""
    with raises(KeyError):
        holding(priorities).priority_of("swim")


@case("TaskHeap.promote", weight=3, each=[("wash", 1), ("cook", 3), ("read", 4), ("read", 0), ("shop", 6), ("shop", 9)])
def promoting(name, priority):
    """Only a lower number is accepted, and the task rises."""
    heap = holding([2, 5, 6, 8, 7])
    look(heap.promote(name, priority))
    look(heap)


@case("TaskHeap.promote")
def promote_missing():
    """An unknown name raises KeyError."""
    with raises(KeyError):
        holding([4, 2]).promote("swim", 1)


@case("TaskHeap.in_order", each=[[], *SOME])
def listing(priorities):
    """Names are listed in popping order, and nothing changes."""
    heap = holding(priorities)
    look(heap.in_order())
    look(heap)


@case("TaskHeap.__len__", each=[[], *SOME[:4]])
def length(priorities):
    """Waiting tasks are counted."""
    look(len(holding(priorities)))


@case("TaskHeap.__str__", each=[[], *SOME[:5]])
def text(priorities):
    """Tasks are shown in popping order."""
    look(str(holding(priorities)))

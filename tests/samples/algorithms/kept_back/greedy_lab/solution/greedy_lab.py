import heapq


def merge_spans(spans):
    ordered = sorted(spans, key=lambda span: span[0])
    merged = []
    at = 0
    while at < len(ordered):
        begin, finish = ordered[at]
        at += 1
        while at < len(ordered) and ordered[at][0] <= finish:
            finish = max(finish, ordered[at][1])
            at += 1
        merged.append((begin, finish))
    return merged


def rooms_needed(meetings):
    busy_until = []
    most = 0
    for start, end in sorted(meetings):
        while busy_until and busy_until[0] <= start:
            heapq.heappop(busy_until)
        heapq.heappush(busy_until, end)
        most = max(most, len(busy_until))
    return most


def cable_cost(sites, cables):
    parent = list(range(sites))

    def leader(site):
        while parent[site] != site:
            parent[site] = parent[parent[site]]
            site = parent[site]
        return site

    spent = 0
    groups = sites
    for one, other, price in sorted(cables, key=lambda cable: cable[2]):
        top_one, top_other = leader(one), leader(other)
        if top_one != top_other:
            parent[top_one] = top_other
            spent += price
            groups -= 1
    return spent if groups == 1 else None


def zero_triples(numbers):
    row = sorted(numbers)
    for first in range(len(row) - 2):
        if first > 0 and row[first] == row[first - 1]:
            continue
        low, high = first + 1, len(row) - 1
        while low < high:
            total = row[first] + row[low] + row[high]
            if total < 0:
                low += 1
            elif total > 0:
                high -= 1
            else:
                yield (row[first], row[low], row[high])
                used = row[low]
                while low < high and row[low] == used:
                    low += 1


def longest_stretch(text, kinds):
    counts = {}
    tail = 0
    best = 0
    for front, letter in enumerate(text):
        counts[letter] = counts.get(letter, 0) + 1
        while len(counts) > kinds:
            leaving = text[tail]
            counts[leaving] -= 1
            if counts[leaving] == 0:
                del counts[leaving]
            tail += 1
        best = max(best, front - tail + 1)
    return best

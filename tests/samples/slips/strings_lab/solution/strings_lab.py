def is_palindrome(text):
    """Check if text is the same backwards."""
    cleaned = ""
    for ch in text:
        if ch.isalnum():
            cleaned = cleaned + ch.lower()
    left = 0
    right = len(cleaned) - 1
    while left < right:
        if cleaned[left] != cleaned[right]:
            return False
        left = left + 1
        right = right - 1
    return True


def word_counts(text):
    """Count how often each word is used."""
    counts = {}
    text = text.lower()
    for word in text.split():
        word = word.strip(".,!?")
        if word != "":
            if word in counts:
                counts[word] += 1
            else:
                counts[word] = 1
    return counts


def compress(text):
    """Turn aaab into a3b1."""
    if text == "":
        return ""
    result = ""
    current = text[0]
    count = 1
    for i in range(1, len(text)):
        if text[i] == current:
            count += 1
        else:
            result += current + str(count)
            current = text[i]
            count = 1
    # add the last run
    result += current + str(count)
    return result


def median(numbers):
    """Find the middle value."""
    if len(numbers) == 0:
        return None
    copy = numbers[:]
    copy.sort()
    middle = len(copy) // 2
    if len(copy) % 2 == 1:
        return float(copy[middle])
    else:
        low = copy[middle - 1]
        high = copy[middle]
        return (low + high) / 2


def pairs_with_sum(numbers, target):
    """Find the positions of pairs that add up to target."""
    pairs = []
    for i in range(len(numbers)):
        for j in range(i + 1, len(numbers)):
            total = numbers[i] + numbers[j]
            if total == target:
                pairs.append((i, j))
    return pairs


def column_totals(table):
    """Add up every column."""
    totals = []
    if len(table) == 0:
        return totals
    for col in range(len(table[0])):
        total = 0
        for row in range(len(table)):
            total = total + table[row][col]
        totals.append(total)
    return totals


def to_binary(n):
    """Convert n to binary with recursion."""
    if n < 2:
        return str(n)
    last_digit = str(n % 2)
    front = to_binary(n // 2)
    return front + last_digit

# Lab 4: bus timetable


def to_minutes(time):
    parts = time.split(":")
    hours = int(parts[0])
    mins = int(parts[1])
    return hours * 60 + mins


def to_clock(minutes):
    hours = minutes // 60
    mins = minutes % 60
    hours = hours % 24
    text = ""
    if hours < 10:
        text = text + "0"
    text = text + str(hours) + ":"
    if mins < 10:
        text = text + "0"
    text = text + str(mins)
    return text


def is_valid_time(text):
    if len(text) != 5 or text[2] != ":":
        return False
    hours = text[0:2]
    mins = text[3:5]
    if not hours.isdigit() or not mins.isdigit():
        return False
    if int(hours) > 23 or int(mins) > 59:
        return False
    return True


def departures(first, last, every):
    result = []
    current = to_minutes(first)
    end = to_minutes(last)
    while current <= end:
        result.append(to_clock(current))
        current += every
    return result


def next_bus(times, now):
    now_mins = to_minutes(now)
    for time in times:
        if to_minutes(time) >= now_mins:
            return time
    return None


def longest_gap(times):
    if len(times) < 2:
        return None
    best = 0
    start = times[0]
    for i in range(len(times) - 1):
        gap = to_minutes(times[i + 1]) - to_minutes(times[i])
        if gap > best:
            best = gap
            start = times[i]
    return (start, best)


def buses_per_hour(times):
    counts = {}
    for time in times:
        hour = to_minutes(time) // 60
        if hour not in counts:
            counts[hour] = 0
        counts[hour] += 1
    return counts


def merge_routes(first, second):
    merged = first[:]
    for time in second:
        if time not in merged:
            merged.append(time)
    merged.sort()
    return merged

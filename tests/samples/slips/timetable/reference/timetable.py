"""Bus times. A time is text such as "07:05"; lists of times are in order."""


def to_minutes(time):
    """Return the minutes since midnight."""
    return int(time[:2]) * 60 + int(time[3:])


def to_clock(minutes):
    """Return HH:MM, wrapping round at midnight."""
    return "{:02}:{:02}".format(*divmod(minutes % 1440, 60))


def is_valid_time(text):
    """Say whether text is HH:MM on the 24-hour clock."""
    if len(text) != 5 or text[2] != ":" or not (text[:2] + text[3:]).isdigit():
        return False
    return int(text[:2]) < 24 and int(text[3:]) < 60


def departures(first, last, every):
    """Return the times from first up to and including last."""
    return [to_clock(m) for m in range(to_minutes(first), to_minutes(last) + 1, every)]


def next_bus(times, now):
    """Return the first time at or after now, or None."""
    return next((time for time in times if time >= now), None)


def longest_gap(times):
    """Return (start, minutes) of the earliest longest gap, or None with no gap."""
    gaps = [(a, to_minutes(b) - to_minutes(a)) for a, b in zip(times, times[1:])]
    return max(gaps, key=lambda gap: gap[1], default=None)


def buses_per_hour(times):
    """Return a dict from each hour that has buses to their number."""
    hours = [int(time[:2]) for time in times]
    return {hour: hours.count(hour) for hour in hours}


def merge_routes(first, second):
    """Return a new ordered list of both routes' times, shared ones once."""
    return sorted(set(first) | set(second))

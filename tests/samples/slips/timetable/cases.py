from timetable import (
    buses_per_hour, departures, is_valid_time, longest_gap, merge_routes, next_bus, to_clock, to_minutes,
)

from harness.authoring import case, look, unchanged


@case("to_minutes", each=["00:00", "00:45", "01:00", "07:05", "12:30", "23:59"])
def minutes(time):
    """A time becomes the number of minutes since midnight."""
    look(to_minutes(time))


@case("to_clock", weight=2, each=[754, 671, 1439])
def clock(count):
    """Minutes become hours and minutes on the 24-hour clock."""
    look(to_clock(count))


@case("to_clock", each=[0, 5, 65, 549, 600, 610])
def padded(count):
    """Hours and minutes each have exactly two digits."""
    look(to_clock(count))


@case("to_clock", each=[1440, 1515, 3000])
def wraps(count):
    """The clock wraps round at midnight."""
    look(to_clock(count))


@case("is_valid_time", each=["00:00", "09:30", "23:59"])
def valid(text):
    """Real times are accepted."""
    look(is_valid_time(text))


@case("is_valid_time", each=["", "9:30", "09.30", "09:300", "ab:30", "09:3x"])
def malformed(text):
    """Text that is not of the form HH:MM is rejected."""
    look(is_valid_time(text))


@case("is_valid_time", each=["24:00", "12:60", "99:99"])
def out_of_range(text):
    """Hours above 23 and minutes above 59 are rejected."""
    look(is_valid_time(text))


@case("departures", weight=2, each=[("08:00", "08:25", 10), ("09:40", "11:00", 25), ("13:15", "16:00", 60)])
def regular(first, last, every):
    """Buses leave at regular intervals from the first time."""
    look(departures(first, last, every))


@case("departures", each=[("08:00", "08:00", 5), ("06:30", "07:30", 30)])
def inclusive(first, last, every):
    """A bus may leave at exactly the last time."""
    look(departures(first, last, every))


@case("departures")
def backwards():
    """There are no buses if the last time is before the first."""
    look(departures("10:00", "09:00", 15))


@case("next_bus", weight=2, each=["06:00", "07:20", "12:00"])
def upcoming(now):
    """The first bus still to leave is returned."""
    look(next_bus(["07:15", "08:45", "17:05"], now))


@case("next_bus", each=["07:15", "17:05"])
def leaving_now(now):
    """A bus that leaves this minute can be caught."""
    look(next_bus(["07:15", "08:45", "17:05"], now))


@case("next_bus", each=[[], ["07:15", "08:45"]])
def none_left(times):
    """With no bus left the answer is None."""
    look(next_bus(times, "22:00"))


@case("longest_gap", weight=2, each=[
    ["08:00", "08:20"], ["08:00", "09:10", "09:15"], ["08:00", "08:05", "10:00"],
    ["06:50", "07:00", "07:45", "08:05"],
])
def gap(times):
    """The start and length of the longest gap are returned."""
    look(longest_gap(times))


@case("longest_gap")
def tied_gaps():
    """Of equal gaps, the earliest is chosen."""
    look(longest_gap(["08:00", "08:30", "08:40", "09:10"]))


@case("longest_gap", each=[[], ["08:00"]])
def no_gap(times):
    """Fewer than two buses give None."""
    look(longest_gap(times))


@case("buses_per_hour", each=[[], ["07:15"], ["00:10", "09:00", "23:59"]])
def hours(times):
    """Only hours that have a bus are keys."""
    look(buses_per_hour(times))


@case("buses_per_hour", each=[["07:00", "07:59"], ["07:10", "08:00", "08:20", "08:40", "14:00"]])
def counted(times):
    """Buses in the same hour are counted together."""
    look(buses_per_hour(times))


@case("merge_routes", weight=2, each=[
    ([], []), (["08:00"], []), ([], ["08:00"]), (["08:00", "10:00"], ["07:30", "09:00", "11:00"]),
])
def merged(first, second):
    """Both routes' times are returned in order."""
    look(merge_routes(first, second))


@case("merge_routes")
def shared():
    """A time on both routes appears once."""
    look(merge_routes(["08:00", "09:00"], ["09:00", "09:30"]))


@case("merge_routes")
def untouched():
    """The two lists are left as they were."""
    first = ["08:00", "10:00"]
    second = ["09:00"]
    with unchanged(first), unchanged(second):
        merge_routes(first, second)

from carpark import CarPark, Ticket

from harness.authoring import case, given, look, raises, unchanged


def parked(size, plates):
    """A car park at 200p an hour, the cars arriving ten minutes apart."""
    park = CarPark(size, 200)
    for number, plate in enumerate(plates):
        park.enter(plate, 10 * number)
    return park


@case("Ticket.hours", each=[30, 90, 210])
def whole_hours(now):
    """An exact number of hours is not rounded up."""
    look(Ticket("AB12", 30).hours(now))


@case("Ticket.hours", each=[31, 75, 91, 200])
def started_hours(now):
    """A started hour counts as a whole one."""
    look(Ticket("AB12", 30).hours(now))


@case("Ticket.fee", each=[20, 25, 35])
def grace(now):
    """Up to 15 minutes are free."""
    look(Ticket("AB12", 20).fee(now, 200))


@case("Ticket.fee", weight=2, each=[(36, 200), (80, 150), (150, 300)])
def hourly(now, rate):
    """Longer stays pay the rate for each hour."""
    look(Ticket("AB12", 20).fee(now, rate))


@case("Ticket.fee", each=[(300, 200), (301, 200), (700, 350)])
def capped(now, rate):
    """No stay costs more than 1000."""
    look(Ticket("AB12", 0).fee(now, rate))


@case("Ticket.__str__", each=[("AB12", 30), ("Z9", 0)])
def text(plate, arrived):
    """A ticket shows its plate and arrival."""
    look(str(Ticket(plate, arrived)))


@case("CarPark.free_spaces", each=[[], ["A1"], ["A1", "B2", "C3"]])
def spaces(plates):
    """The empty bays are counted."""
    look(parked(3, plates).free_spaces())


@case("CarPark.find", weight=2, each=["A1", "B2", "C3"])
def found(plate):
    """The index of the car's bay is returned."""
    look(parked(3, ["A1", "B2", "C3"]).find(plate))


@case("CarPark.find", each=[[], ["A1"], ["A1", "B2"]])
def absent(plates):
    """A car that is not here gives -1."""
    look(parked(2, plates).find("Z9"))


@case("CarPark.find")
def any_case():
    """A plate is found whatever its case."""
    look(parked(3, ["A1", "B2"]).find("b2"))


@case("CarPark.enter", weight=3, each=[[], ["A1"], ["A1", "B2"]])
def enters(plates):
    """The car gets the first empty bay, whose index is returned, and its visit is counted."""
    park = parked(3, plates)
    given(park)
    look(park.enter("N7", 45))
    look(park)


@case("CarPark.enter")
def capitals():
    """Plates are kept in capitals."""
    park = CarPark(2, 200)
    park.enter("ab12", 5)
    look(park.bays[0].plate)


@case("CarPark.enter")
def returns():
    """A car that comes back takes the first gap and has a second visit."""
    park = parked(4, ["A1", "B2", "C3"])
    park.leave("B2", 25)
    given(park)
    look(park.enter("B2", 60))
    look(park.visits)


@case("CarPark.enter", each=["A1", "B2"])
def twice(plate):
    """A car that is already here is refused."""
    park = parked(3, ["A1", "B2"])
    with unchanged(park), raises(ValueError):
        park.enter(plate, 50)


@case("CarPark.enter")
def full():
    """A full car park refuses."""
    park = parked(1, ["A1"])
    with unchanged(park), raises(ValueError):
        park.enter("B2", 50)


@case("CarPark.leave", each=[("A1", 12), ("B2", 100)])
def pays(plate, now):
    """The car's fee is returned."""
    look(parked(3, ["A1", "B2"]).leave(plate, now))


@case("CarPark.leave", each=["A1", "B2", "C3"])
def vacates(plate):
    """The car's bay is emptied and the others stay put."""
    park = parked(3, ["A1", "B2", "C3"])
    park.leave(plate, 70)
    look(park.bays)


@case("CarPark.leave")
def takings():
    """Fees add up in the takings."""
    park = parked(3, ["A1", "B2"])
    park.leave("B2", 50)
    park.leave("A1", 130)
    look(park.takings)


@case("CarPark.leave")
def unknown():
    """A car that is not here raises KeyError."""
    park = parked(2, ["A1"])
    with unchanged(park), raises(KeyError):
        park.leave("Z9", 50)


@case("CarPark.overstayers", each=[30, 60, 61, 75])
def over(now):
    """Only cars parked for more than the limit are listed."""
    look(parked(4, ["A1", "B2", "C3"]).overstayers(now, 60))


@case("CarPark.overstayers")
def ordered():
    """The plates are in alphabetical order."""
    look(parked(3, ["M5", "Z9", "A1"]).overstayers(200, 60))


@case("CarPark.close", each=[(2, []), (1, ["A1"]), (4, ["A1", "B2", "C3"])])
def closing_total(size, plates):
    """What the remaining cars pay is returned."""
    look(parked(size, plates).close(75))


@case("CarPark.close")
def closing_state():
    """Every bay is emptied and the fees join the takings."""
    park = parked(3, ["A1", "B2", "C3"])
    park.leave("A1", 40)
    park.close(130)
    look(park)

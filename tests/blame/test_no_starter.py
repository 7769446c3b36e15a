"""Classes whose attributes no starter fixes."""

import textwrap

import pytest

from harness.grading.grader import Grader
from harness.model.result import Status
from tests.support.assignments import edited, grader_of, submission
from tests.support.grading import having, lost, unsettled

ACCOUNT = textwrap.dedent("""
    class Account:
        def __init__(self, balance=0):
            self._balance = balance
            self._moves = []
        def deposit(self, amount):
            self._balance += amount
            self._moves.append(amount)
        def withdraw(self, amount):
            self._balance -= amount
            self._moves.append(-amount)
        def get_balance(self):
            return self._balance
        def is_empty(self):
            return self._balance == 0
        @property
        def size(self):
            return len(self._moves)
""")
CASES = """
    def holding(start, amounts):
        account = Account(start)
        for amount in amounts:
            account.deposit(amount)
        return account

    def look_at(account):
        look(account.get_balance())
        look(account.is_empty())
        look(account.size)

    SOME = [(0, []), (0, [3]), (5, [3, 4])]

    @case("Account.__init__", each=[0, 5])
    def making(start):
        look_at(Account(start))

    @case("Account.deposit", each=SOME)
    def depositing(start, amounts):
        look_at(holding(start, [*amounts, 2]))

    @case("Account.withdraw", each=SOME[1:])
    def withdrawing(start, amounts):
        account = holding(start, amounts)
        account.withdraw(3)
        look_at(account)

    @case("Account.get_balance", each=SOME)
    def balance(start, amounts):
        look(holding(start, amounts).get_balance())

    @case("Account.is_empty", each=SOME)
    def emptiness(start, amounts):
        look(holding(start, amounts).is_empty())

    @case("Account.size", each=SOME)
    def sizing(start, amounts):
        look(holding(start, amounts).size)
"""
NAMES = ("__init__", "deposit", "withdraw", "get_balance", "is_empty", "size")
INIT, DEPOSIT, WITHDRAW, BALANCE, IS_EMPTY, SIZE = MEMBERS = [f"Account.{name}" for name in NAMES]
RENAMED = edited(ACCOUNT, ("self._balance", "self.__money"), ("_moves", "log"))
COUNTING = edited(
    RENAMED,
    ("log = []", "size = 0"),
    ("log.append(amount)", "size += 1"),
    ("log.append(-amount)", "size += 1"),
    ("    @property\n    def size(self):\n        return len(self.log)\n", ""),
)
IN_CENTS = edited(
    RENAMED,
    ("= balance", "= balance * 100"),
    ("= amount", "= amount * 100"),
    ("return self.__money\n", "return self.__money // 100\n"),
)
INHERITED = COUNTING.replace("class Account", "class Base") + "class Account(Base): pass"
DECORATED = "def logged(f):\n    return lambda *given: f(*given)\n" + edited(
    COUNTING, ("    def deposit", "    @logged\n    def deposit")
)
BAD_DEPOSIT, BAD_WITHDRAWAL = ("money += amount", "money = amount"), ("-= amount", "= amount")
BEYOND_REPAIR = ("money += amount", "money %= 7\n        self.__money -= 7 * amount")


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    home, marks = tmp_path_factory.mktemp("account"), dict.fromkeys(MEMBERS, 2)
    with grader_of(home, marks, ACCOUNT, CASES, locating=False) as grader:
        yield grader


@pytest.mark.parametrize("upload", [RENAMED, COUNTING, IN_CENTS, INHERITED, DECORATED])
def test_names_representation_and_a_plain_attribute_are_free(grader, upload):
    result = grader.grade(submission(upload))
    assert (result.score, result.flags) == (12, ())


@pytest.mark.parametrize(
    ("upload", "changes", "faulty"),
    [
        (RENAMED, [BAD_DEPOSIT], {DEPOSIT}),
        (RENAMED, [BAD_DEPOSIT, BAD_WITHDRAWAL], {DEPOSIT, WITHDRAW}),
        (RENAMED, [BEYOND_REPAIR], {DEPOSIT}),
        (RENAMED, [BEYOND_REPAIR, ("len(self.log)", "sum(self.log) ** 3")], {DEPOSIT, SIZE}),
        (RENAMED, [("self.__money += amount\n        self.log.append(amount)", "pass")], {DEPOSIT}),
        (RENAMED, [("    @property\n", "")], {SIZE}),
        (RENAMED, [("    def is_empty", "    @property\n    def is_empty")], {IS_EMPTY}),
        (RENAMED, [("log = []", "log, self.is_empty = [], True")], {IS_EMPTY}),
        (COUNTING, [("size = 0", "size = 1")], {INIT}),
        (COUNTING, [("amount\n        self.size += 1\n    def w", "amount\n    def w")], {DEPOSIT}),
        (COUNTING, [("self.size = 0", "self.sise = 0")], {INIT}),
        (RENAMED, [("    @property\n    def size", "    @property\n    def _n")], {SIZE}),
        (RENAMED, [("self.__money = balance\n        self.log = []", "pass")], {INIT}),
        (INHERITED, [("size += 1\n    def w", "size = 1\n    def w")], {DEPOSIT}),
        (DECORATED, [("size += 1\n    def w", "size = 1\n    def w")], {DEPOSIT}),
        (IN_CENTS, [BAD_DEPOSIT], {DEPOSIT}),
        (IN_CENTS, [(" // 100", "")], {BALANCE}),
        (IN_CENTS, [("// 100", "% 100")], {BALANCE}),
    ],
)
def test_only_what_is_at_fault_loses_marks(grader, upload, changes, faulty):
    result = grader.grade(submission(edited(upload, *changes)))
    assert (lost(result), result.flags) == (faulty, ())
    assert result.score < 12


@pytest.mark.slow
def test_what_no_replacement_explains_earns_nothing_and_is_held(grader):
    result = grader.grade(submission(edited(IN_CENTS, BEYOND_REPAIR)))
    assert (lost(result), result.flags) == (set(), ("unsettled",))
    assert DEPOSIT in unsettled(result) and result.criterion(DEPOSIT).score == 0
    offered = {
        criterion.id: criterion.likeliest for criterion in result.criteria if criterion.is_unsettled
    }
    assert [name for name in offered if offered[name] < 2] in ([DEPOSIT], [BALANCE])


@pytest.mark.slow
def test_the_kit_makes_the_same_search_with_edits_alone(grader):
    with Grader(grader.assignment.for_students(), locating=False) as kit:
        slip = kit.grade(submission(edited(RENAMED, BAD_DEPOSIT)))
        worse = kit.grade(submission(edited(RENAMED, BEYOND_REPAIR)))
    assert (lost(slip), slip.criterion(BALANCE).waits_for) == ({DEPOSIT}, (DEPOSIT,))
    assert not lost(worse) and {DEPOSIT, BALANCE} <= having(worse, Status.BLOCKED)
    assert "so the fault may be there" in worse.criterion(DEPOSIT).findings[0].message


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        ("self.__money += amount\n        self.size += 1", "pass"),
        ("        self.size += 1\n", ""),
    ],
)
def test_a_count_that_is_not_kept_up_never_costs_its_reader(grader, change):
    upload = edited(COUNTING, change).replace("self.size", "self.n")
    result = grader.grade(submission(f"{upload}    @property\n    def size(self): return self.n"))
    assert lost(result) <= {DEPOSIT, WITHDRAW} and result.score < 12


def test_a_setter_whose_getter_lacks_its_decorator_costs_that_member_alone(tmp_path):
    model = textwrap.dedent("""
        class Dial:
            def __init__(self):
                self.level = 1
            @property
            def level(self):
                return self._level
            @level.setter
            def level(self, new):
                self._level = min(new, 9)
            def turn(self):
                self.level += 5
    """)
    cases = """
        @case("Dial.level")
        def starts():
            look(Dial().level)
        @case("Dial.turn")
        def turns():
            dial = Dial()
            dial.turn(), dial.turn()
            look(dial.level)
    """
    with grader_of(tmp_path, {"Dial.level": 1, "Dial.turn": 1}, model, cases) as grader:
        for decorator in ("@property", "@level.setter"):
            result = grader.grade(submission(model.replace(f"    {decorator}\n", "")))
            assert (lost(result), result.flags) == ({"Dial.level"}, ())
            assert decorator in result.criterion("Dial.level").findings[0].hint

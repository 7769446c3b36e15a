from account import Account

from harness.authoring import case, look, raises


def account_with(balance, items):
    account = Account(balance)
    for amount in items:
        account.deposit(amount)
    return account


def look_at_account(account):
    look(account.get_balance())
    look(account.is_empty())


@case(
    "Account.deposit",
    weight=2,
    each=[
        (0, [2, 5, 0], 3),
        (1, [1, 2, 7], 1),
        (1, [1, 2, 7], 2),
        (1, [1, 2, 7], 7),
        (1, [3, 5, 7], 2),
        (0, [0, -1, 3], 7),
        (3, [3, 4, -3], 1),
        (5, [0, 2, 4, 3, 5], 4),
        (1, [-3, -1, 2, 7, 10, 12], 1),
    ],
)
def deposit_ordinary(balance, items, amount):
    """It is right on ordinary inputs."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case("Account.deposit", each=[(0, [], 1), (0, [], 2), (1, [], -1)])
def deposit_empty(balance, items, amount):
    """It is right on a new `Account`."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case("Account.deposit", each=[(0, [1, 0], 0), (2, [0, 2, 5], 0), (0, [10, 4, 3, 1], 0)])
def deposit_amount_zero(balance, items, amount):
    """It is right when `amount` is zero."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case("Account.deposit", each=[(1, [-3], -1)])
def deposit_one_item(balance, items, amount):
    """It is right after one `deposit`."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case("Account.deposit", each=[(1, [2, 5, 5, 5], 5)])
def deposit_repeats(balance, items, amount):
    """It is right after the same `deposit` twice."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case(
    "Account.deposit",
    each=[
        (1, [-1, 2, 7], -1),
        (2, [2, 4, 5, 3, 10], -1),
        (2, [2, 3, 4, 5, 10, 10], -1),
        (2, [-1, 10, 2, 3, 4, 5], -1),
    ],
)
def deposit_amount_negative(balance, items, amount):
    """It is right when `amount` is negative."""
    account = account_with(balance, items)
    account.deposit(amount)
    look_at_account(account)


@case("Account.deposit", each=[(0, [], 1, [("deposit", 0)]), (2, [], 2, [("withdraw", 2)])])
def deposit_after_other_calls(balance, items, amount, calls):
    """It is right after other calls."""
    account = account_with(balance, items)
    for method, *given in calls:
        getattr(account, method)(*given)
    account.deposit(amount)
    look_at_account(account)


@case(
    "Account.withdraw",
    weight=2,
    each=[
        (0, [2, 5, 0], 3),
        (1, [1, 2, 7], 1),
        (1, [1, 2, 7], 2),
        (1, [1, 2, 7], 7),
        (1, [3, 5, 7], 2),
        (3, [1, 3, 4], 3),
        (2, [2, -3, 3], 4),
        (5, [-1, 1, 10, 4, 5], 3),
        (1, [-3, -1, 2, 7, 10, 12], 12),
    ],
)
def withdraw_ordinary(balance, items, amount):
    """It is right on ordinary inputs."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case("Account.withdraw", each=[(1, [], 1), (2, [], 1), (1, [], -1)])
def withdraw_empty(balance, items, amount):
    """It is right on a new `Account`."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case("Account.withdraw", each=[(0, [1, 0], 0), (2, [0, 2, 5], 0), (0, [10, 4, 3, 1], 0)])
def withdraw_amount_zero(balance, items, amount):
    """It is right when `amount` is zero."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case("Account.withdraw", each=[(2, [7, 7], 7), (1, [2, 5, 5, 5], 5)])
def withdraw_repeats(balance, items, amount):
    """It is right after the same `deposit` twice."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case("Account.withdraw", each=[(2, [-3], -1)])
def withdraw_one_item(balance, items, amount):
    """It is right after one `deposit`."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case(
    "Account.withdraw",
    each=[
        (1, [-1, 2, 7], -1),
        (2, [2, 4, 5, 3, 10], -1),
        (2, [2, 3, 4, 5, 10, 10], -1),
        (2, [-1, 10, 2, 3, 4, 5], -1),
    ],
)
def withdraw_amount_negative(balance, items, amount):
    """It is right when `amount` is negative."""
    account = account_with(balance, items)
    account.withdraw(amount)
    look_at_account(account)


@case("Account.withdraw", each=[(0, [], 1, [("deposit", 1)]), (1, [1], 1, [("withdraw", 1)])])
def withdraw_after_other_calls(balance, items, amount, calls):
    """It is right after other calls."""
    account = account_with(balance, items)
    for method, *given in calls:
        getattr(account, method)(*given)
    account.withdraw(amount)
    look_at_account(account)


@case(
    "Account.withdraw",
    each=[(0, [], 1), (1, [2], 5), (1, [-3], -1), (0, [0, -1, 3], 3), (0, [0, 1, -3], 0)],
)
def withdraw_raises(balance, items, amount):
    """It raises an exception where it should."""
    account = account_with(balance, items)
    with raises():
        account.withdraw(amount)


@case(
    "Account.get_balance",
    weight=2,
    each=[
        (0, [1, 0]),
        (0, [1, 3, 0]),
        (0, [0, 1, 2, 3]),
        (2, [-1, -3, 3, 4]),
        (3, [-3, 1, 10, 4, 7]),
        (2, [-1, -3, 0, 10, 4]),
    ],
)
def get_balance_ordinary(balance, items):
    """It is right on ordinary inputs."""
    account = account_with(balance, items)
    look(account.get_balance())


@case("Account.get_balance", each=[(0, [])])
def get_balance_empty(balance, items):
    """It is right on a new `Account`."""
    account = account_with(balance, items)
    look(account.get_balance())


@case("Account.get_balance", each=[(0, [0])])
def get_balance_one_item(balance, items):
    """It is right after one `deposit`."""
    account = account_with(balance, items)
    look(account.get_balance())


@case(
    "Account.get_balance",
    each=[
        (0, [0, 0]),
        (3, [2, 2, 4]),
        (3, [4, 2, 2]),
        (0, [1, 4, 1, 1, 3]),
        (3, [-3, 1, 4, 4, 7, 10]),
    ],
)
def get_balance_repeats(balance, items):
    """It is right after the same `deposit` twice."""
    account = account_with(balance, items)
    look(account.get_balance())


@case("Account.get_balance", each=[(0, [], [("deposit", 0)]), (0, [], [("withdraw", 0)])])
def get_balance_after_other_calls(balance, items, calls):
    """It is right after other calls."""
    account = account_with(balance, items)
    for method, *given in calls:
        getattr(account, method)(*given)
    look(account.get_balance())


@case(
    "Account.is_empty",
    weight=2,
    each=[
        (0, [1, 0]),
        (3, [-3, 0]),
        (3, [0, -3]),
        (0, [1, 3, 0]),
        (0, [0, 1, 2, 3]),
        (2, [-1, -3, 2]),
        (2, [-1, -3, 3, 4]),
    ],
)
def is_empty_ordinary(balance, items):
    """It is right on ordinary inputs."""
    account = account_with(balance, items)
    look(account.is_empty())


@case("Account.is_empty", each=[(0, []), (1, [])])
def is_empty_empty(balance, items):
    """It is right on a new `Account`."""
    account = account_with(balance, items)
    look(account.is_empty())


@case("Account.is_empty", each=[(0, [0]), (1, [0])])
def is_empty_one_item(balance, items):
    """It is right after one `deposit`."""
    account = account_with(balance, items)
    look(account.is_empty())


@case(
    "Account.is_empty",
    each=[(1, [0, 0]), (3, [2, 2, 4]), (3, [4, 2, 2]), (2, [-1, -1]), (0, [-1, -3, -3, 0, 7, 0])],
)
def is_empty_repeats(balance, items):
    """It is right after the same `deposit` twice."""
    account = account_with(balance, items)
    look(account.is_empty())


@case(
    "Account.is_empty",
    each=[
        (0, [], [("deposit", 0)]),
        (0, [], [("deposit", 1)]),
        (0, [], [("withdraw", 0)]),
        (2, [2], [("withdraw", 2)]),
    ],
)
def is_empty_after_other_calls(balance, items, calls):
    """It is right after other calls."""
    account = account_with(balance, items)
    for method, *given in calls:
        getattr(account, method)(*given)
    look(account.is_empty())

from accounts import Account, Bank, load_bank

from harness.authoring import case, look, raises, run


def bank_with(balances):
    bank = Bank()
    for index, balance in enumerate(balances, 1):
        bank.open_account(f"N{index}", "Savings", balance)
    return bank


@case("Account.deposit", weight=2, each=[[5.0], [0.25], [5.0, 7.5]])
def depositing(amounts):
    """The balance grows, and the history notes each amount."""
    account = Account("A1", "Savings", 20.0)
    for amount in amounts:
        account.deposit(amount)
    look(account)


@case("Account.deposit", each=[0.0, -5.0])
def bad_deposit(amount):
    """An amount that is not positive raises ValueError."""
    account = Account("A1", "Savings", 20.0)
    with raises(ValueError):
        account.deposit(amount)
    look(account)


@case("Account.withdraw", weight=3, each=[[5.0], [20.0], [20.5], [12.0, 12.0, 3.0]])
def withdrawing(amounts):
    """Money is taken and noted only if the balance covers it."""
    account = Account("A1", "Savings", 20.0)
    for amount in amounts:
        look(account.withdraw(amount))
    look(account)


@case("Account.withdraw", each=[0.0, -5.0])
def bad_withdrawal(amount):
    """An amount that is not positive raises ValueError."""
    account = Account("A1", "Savings", 20.0)
    with raises(ValueError):
        account.withdraw(amount)
    look(account)


@case("Account.__str__", each=[0.0, 7.5, 1234.567])
def text(balance):
    """The number, label and balance are shown, with two decimals."""
    look(str(Account("A1", "Savings", balance)))


@case("Bank.open_account", each=[([], "N1"), ([5.0], "N2"), ([5.0, 6.0], "N1")])
def opening(balances, number):
    """A free number gets an account, and a used one is refused."""
    bank = bank_with(balances)
    look(bank.open_account(number, "Rent", 9.0))
    look(bank)


@case("Bank.transfer", weight=2, each=[("N1", "N2", 10.0), ("N2", "N1", 5.0)])
def moving(source, target, amount):
    """The money leaves one account and reaches the other."""
    bank = bank_with([30.0, 5.0])
    look(bank.transfer(source, target, amount))
    look(bank)


@case("Bank.transfer", each=[("N2", "N1", 6.0), ("N1", "X", 1.0), ("X", "N1", 1.0), ("N1", "N1", 1.0)])
def refusing(source, target, amount):
    """Too little money, an unknown number or the same number twice changes nothing."""
    bank = bank_with([30.0, 5.0])
    look(bank.transfer(source, target, amount))
    look(bank)


@case("Bank.total", each=[[], [4.0], [4.0, 2.5, 10.0]])
def adding_up(balances):
    """All balances are added up."""
    look(bank_with(balances).total())


@case("load_bank", each=["single.txt", "accounts.txt"])
def loading(file_name):
    """Each line that is not blank becomes an account, with its balance as a float."""
    look(load_bank(file_name))


@case("main.dialogue", each=[["single.txt", "q"], ["single.txt", "l", "q"], ["accounts.txt", "l", "l", "q"]])
def listing(typed):
    """The accounts are loaded, and listed with their total."""
    look(run("teller.py", typed=typed))


@case("main.dialogue", weight=2, each=[["d", "A1", "10"], ["w", "B2", "2.5"], ["w", "B2", "41"], ["d", "C3", "8.75", "w", "C3", "3", "l"]])
def paying(typed):
    """Deposits and withdrawals are made, shown and counted."""
    look(run("teller.py", typed=["accounts.txt", *typed, "q"]))


@case("main.dialogue", each=[["t", "A1", "B2", "20", "l"], ["t", "C3", "A1", "1"], ["t", "A1", "X", "1"]])
def transferring(typed):
    """A transfer is made or refused."""
    look(run("teller.py", typed=["accounts.txt", *typed, "q"]))


@case("main.dialogue", each=[["x"], ["L"], [" l "], ["d", "X"], ["w", "X"], ["d", "A1", "ten", "0", "-4", "4"]])
def untidy_input(typed):
    """Choices may have capitals or spaces, and bad input gets a message."""
    look(run("teller.py", typed=["accounts.txt", *typed, "q"]))

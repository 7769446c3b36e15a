"""Count the votes in a club election."""


def clean_name(text):
    """Return the name with no outer spaces, in title case."""
    return text.strip().title()


def parse_candidates(line):
    """Return the cleaned comma-separated names in order, without blanks or repeats."""
    return list(dict.fromkeys(filter(None, map(clean_name, line.split(",")))))


def tally(candidates, votes):
    """Return each candidate's number of votes. Other votes are ignored."""
    return {name: votes.count(name) for name in candidates}


def percentage(part, whole):
    """Return the percentage to one decimal place, 0.0 if whole is 0."""
    return round(100 * part / whole, 1) if whole else 0.0


def winners(counts):
    """Return the sorted names that have the most votes."""
    return sorted(name for name in counts if counts[name] == max(counts.values()))


def result_line(name, count, total):
    """Return a line such as 'Ada: 1 vote (25.0%)'."""
    return f"{name}: {count} vote{'' if count == 1 else 's'} ({percentage(count, total)}%)"


def main():
    while len(candidates := parse_candidates(input("Candidates: "))) < 2:
        print("Enter at least two names.")
    ballots = []
    while (vote := clean_name(input(f"Ballot {len(ballots) + 1}: "))) != "Done":
        ballots.append(vote)
        if vote not in candidates:
            print("Spoilt ballot.")
    counts = tally(candidates, ballots)
    valid = sum(counts.values())
    print("Results")
    for name, count in counts.items():
        print(result_line(name, count, valid))
    print(f"Spoilt: {len(ballots) - valid}")
    top = winners(counts)
    if not valid:
        print("No valid votes.")
    elif len(top) == 1:
        print(f"Winner: {top[0]}")
    else:
        print(f"Tie: {', '.join(top)}")


if __name__ == "__main__":
    main()

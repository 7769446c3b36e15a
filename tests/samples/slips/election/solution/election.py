# Assignment 3: club election


def clean_name(text):
    text = text.strip()
    return text.title()


def parse_candidates(line):
    names = []
    for piece in line.split(","):
        name = clean_name(piece)
        if name != "" and name not in names:
            names.append(name)
    return names


def tally(candidates, votes):
    counts = {}
    for name in candidates:
        counts[name] = 0
    for vote in votes:
        if vote in counts:
            counts[vote] += 1
    return counts


def percentage(part, whole):
    if whole == 0:
        return 0.0
    share = part / whole * 100
    return round(share, 1)


def winners(counts):
    most = 0
    best = []
    for name in counts:
        if counts[name] > most:
            most = counts[name]
            best = [name]
        elif counts[name] == most:
            best.append(name)
    return sorted(best)


def result_line(name, count, total):
    word = "votes"
    if count == 1:
        word = "vote"
    share = percentage(count, total)
    return f"{name}: {count} {word} ({share}%)"


def main():
    candidates = parse_candidates(input("Candidates: "))
    while len(candidates) < 2:
        print("Enter at least two names.")
        candidates = parse_candidates(input("Candidates: "))

    votes = []
    spoilt = 0
    number = 1
    vote = clean_name(input("Ballot " + str(number) + ": "))
    while vote != "Done":
        if vote in candidates:
            votes.append(vote)
        else:
            print("Spoilt ballot.")
            spoilt += 1
        number += 1
        vote = clean_name(input("Ballot " + str(number) + ": "))

    counts = tally(candidates, votes)
    print("Results")
    for name in candidates:
        line = result_line(name, counts[name], len(votes))
        print(line)
    print("Spoilt:", spoilt)

    best = winners(counts)
    if len(votes) == 0:
        print("No valid votes.")
    elif len(best) == 1:
        print("Winner:", best[0])
    else:
        print("Tie:", ", ".join(best))


if __name__ == "__main__":
    main()

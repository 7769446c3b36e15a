class Deck:
    def __init__(self, cards):
        self.__cards = list(cards)
        self.__size = len(cards)

    def __len__(self):
        return self.__size

    def peek(self):
        return self.__cards[0]

    def draw(self):
        if self.__size == 0:
            raise IndexError("deck is empty")
        self.__size -= 1
        return self.__cards.pop(0)

    def deal(self, n):
        if self.__size < n:
            raise ValueError("deck too small")
        hand = self.__cards[:n]
        del self.__cards[:n]
        self.__size -= n

        return hand

    def put_bottom(self, card):
        self.__cards.append(card)
        self.__size += 1

    def cut(self, n):
        for _ in range(n):
            self.__cards.append(self.__cards.pop(0))

    def count(self, card):
        found = 0
        for c in self.__cards:
            if c == card:
                found += 1
        return found

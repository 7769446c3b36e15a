class School:
    """A school's roster. Each student is in one grade, from 1 to 6."""

    def __init__(self) -> None:
        """Make a school with no students."""
        self._grades: dict[str, int] = {}

    def enroll(self, name: str, grade: int) -> None:
        """Put a student in grade (1..6). Raise ValueError if they are enrolled already."""
        assert 1 <= grade <= 6
        if name in self._grades:
            raise ValueError("already enrolled")
        self._grades[name] = grade

    def withdraw(self, name: str) -> None:
        """Remove a student. Raise KeyError if they are not enrolled."""
        if name not in self._grades:
            raise KeyError(name)
        del self._grades[name]

    def grade_of(self, name: str) -> int:
        """Return a student's grade. Raise KeyError if they are not enrolled."""
        if name not in self._grades:
            raise KeyError(name)
        return self._grades[name]

    def students_in(self, grade: int) -> list[str]:
        """Return a new sorted list of the names in grade (1..6)."""
        assert 1 <= grade <= 6
        return sorted(name for name, g in self._grades.items() if g == grade)

    def end_year(self) -> list[str]:
        """Grade 6 leaves and everyone else moves up one. Return the leavers' names, sorted."""
        leavers = self.students_in(6)
        self._grades = {name: g + 1 for name, g in self._grades.items() if g < 6}
        return leavers

    def __len__(self) -> int:
        """Return the number of students."""
        return len(self._grades)

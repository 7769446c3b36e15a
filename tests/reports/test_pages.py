import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from markupsafe import Markup

from harness.marks.final_marks import final_mark
from harness.model.result import Finding
from harness.model.roster import TOTAL, Adjustment
from harness.reports import faults, figures, highlight, pages
from harness.runs.folder import RunFolder
from harness.runs.gradebook import Gradebook
from tests.support.classroom import (
    ADA,
    BO,
    CY,
    DEE,
    DOUBT,
    EVE,
    FAY,
    GUS,
    HAL,
    IVY,
    MARKED_UP_NAME,
    MARKUP,
    SHARED_FAULT,
    STUDENTS,
    graded_class,
    words_of,
)
from tests.support.programs import REFERENCE, SOLITAIRE


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))

    def values(self, *names):
        return [own[name] for _, own in self.found for name in names if name in own]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return graded_class(tmp_path_factory)


@pytest.fixture(scope="module")
def book(run):
    folder = RunFolder(run)
    return Gradebook(folder, folder.read_roster(), SOLITAIRE.toml)


@pytest.fixture(scope="module")
def similarity(run):
    return json.loads((run / "similarity.json").read_text())


@pytest.fixture(scope="module")
def every_page(run):
    return {path: Tags(path.read_text("utf-8")) for path in sorted(run.rglob("*.html"))}


def read(run, name):
    return (run / name).read_text("utf-8")


def feedback_after(book, student, criterion, score, comment=""):
    mark = book.marks[student]
    decided = {criterion: Adjustment(student, criterion, score, comment)}
    after = final_mark(mark.entry, mark.result, decided, book.rubric, False)
    return words_of(pages.feedback_page(book, after))


def test_every_link_leads_to_something_in_the_run_folder(every_page):
    assert len(every_page) > 2 * len(STUDENTS)
    for path, tags in every_page.items():
        for link in set(tags.values("href", "src")) - {"data:,"}:
            name, _, anchor = link.partition("#")
            target = (path.parent / unquote(name)).resolve() if name else path
            assert target.is_file(), (path, link)
            assert not anchor or anchor in every_page[target].values("id"), (path, link)


def test_markup_in_names_code_and_output_stays_text(run, every_page):
    for path, tags in every_page.items():
        assert not tags.values("onerror"), path
        assert all("src" in own for tag, own in tags.found if tag == "script"), path
    for name in (f"report/students/{EVE}.html", f"feedback/{EVE}.html"):
        text = words_of(read(run, name))
        for shown in (MARKED_UP_NAME, f"</code>{MARKUP}", "+ </pre><script>alert(2)</script>"):
            assert shown in text


def test_the_static_report_has_nothing_to_edit(every_page):
    assert not {tag for tags in every_page.values() for tag, _ in tags.found} & {"form", "textarea"}


def test_the_class_report_groups_students_by_their_fault(run, book):
    commonest = faults.fault_groups(book.marks.values())[0]
    assert commonest.criterion == SHARED_FAULT
    assert [mark.student.id for mark in commonest.students] == [BO, CY, DEE]
    text = words_of(read(run, "report/index.html"))
    assert f"3 {SHARED_FAULT}: {commonest.kind}" in text
    assert "Bo Marsh 502 Cy Okafor 503 Dée Núñez 504" in text
    assert text.count("There is no assignment3.py") == 1


def test_the_figures_account_for_everyone(book):
    marks = book.marks.values()
    counts = figures.count(marks)
    assert counts.graded + counts.flagged + counts.missing == len(STUDENTS)
    assert (counts.missing, counts.held) == (1, 1)
    histogram = dict(figures.histogram(marks, 100))
    assert (sum(histogram.values()), histogram["0+"]) == (7, 2)  # Not the held one.
    # Of the seven who handed in code.
    assert dict(figures.pass_rates(marks, book.rubric))[SHARED_FAULT] == 100 * 4 // 7


@pytest.mark.parametrize(
    ("score", "most", "band"), [(100, 100, 9), (89.99, 100, 8), (0.57, 1.9, 3), (0, 0, 0)]
)
def test_a_mark_falls_in_its_band(book, score, most, band):
    histogram = figures.histogram([replace(book.marks[ADA], score=score)], most)
    assert [count for _, count in histogram].index(1) == band


def test_a_students_page_puts_each_finding_under_its_line(run, book):
    finding = book.marks[BO].result.criterion(SHARED_FAULT).findings[0]
    page = read(run, f"report/students/{BO}.html")
    line = words_of(re.search(f'<li id="{finding.file}-{finding.line}".*?</p>', page)[0])
    assert line.startswith(finding.code)
    assert line.endswith(finding.message.replace("`", ""))


def test_feedback_stands_alone_and_shows_no_one_else(run, every_page):
    for student in STUDENTS:
        path = run / "feedback" / f"{student}.html"
        text = words_of(path.read_text("utf-8"))
        assert {key for key, (name, *_) in STUDENTS.items() if name in text} == {student}
        assert all(link.startswith("#") for link in every_page[path].values("href", "src"))
        assert "similar" not in text.lower()


def test_feedback_teaches_without_giving_the_reference_away(run):
    text = words_of(read(run, f"feedback/{BO}.html"))
    order = ["97 out of 100", f"Fix next: {SHARED_FAULT}", "Expected", "Hint", "Upload checklist"]
    assert sorted(order, key=text.index) == order
    assert "sortingKey" in REFERENCE.lib
    assert "sortingKey" not in text


@pytest.mark.parametrize(
    ("student", "said"),
    [
        (ADA, "Nothing to fix."),
        (CY, "On time it would have earned 97."),
        (EVE, "For a person to check"),
        (GUS, "assignment3.py is missing."),
        (HAL, "This mark is not final"),
        (IVY, "No upload"),
    ],
)
def test_feedback_says_where_the_student_stands(run, student, said):
    assert said in words_of(read(run, f"feedback/{student}.html"))


def test_feedback_follows_a_persons_decision(book):
    restored = feedback_after(book, BO, SHARED_FAULT, 4, "<b>Our</b> mistake.")
    assert "<b>Our</b> mistake." in restored
    assert "Nothing to fix." in restored
    changed = feedback_after(book, BO, SHARED_FAULT, 2)
    assert "2/4" in changed
    assert "Not yet" not in changed  # The machine's deductions no longer add up to it.


@pytest.mark.parametrize("criterion", [DOUBT, TOTAL])
def test_a_settled_doubt_is_no_longer_for_a_person(book, criterion):
    assert "For a person to check" not in feedback_after(book, EVE, criterion, 2)


def test_the_report_names_the_copies_and_they_cost_no_marks(run, book, similarity):
    flagged = {(pair["a"], pair["b"]) for pair in similarity["pairs"] if pair["stands_out"]}
    assert flagged == {(ADA, FAY), (GUS, "archive/last_year")}
    assert "2 pairs stand out" in words_of(read(run, "report/index.html"))
    assert (book.marks[ADA].score, book.marks[ADA].flags) == (100, ())


def test_a_pair_is_shown_side_by_side_with_its_functions_marked(run, similarity):
    for number, pair in enumerate(pages.detailed_pairs(similarity)[:2], 1):
        path = run / "report" / "pairs" / f"{number}.html"
        assert f"usually scores {similarity['usual']:.2f}" in words_of(path.read_text("utf-8"))
        listings = re.findall(r'class="source"><ol start="(\d+)', path.read_text("utf-8"))
        starts = [int(start) for start in listings if start != "1"]
        wanted = [
            match[side][2] for match in pair["functions"] for side in "ab" if match[side][2] > 1
        ]
        assert starts == wanted and len(starts) > 20
        assert all(f", id {pair[side]}" in words_of(path.read_text("utf-8")) for side in "ab")


def test_the_report_says_plainly_when_nothing_stands_out(book, similarity):
    calm = similarity | {"pairs": [pair for pair in similarity["pairs"] if not pair["stands_out"]]}
    assert "Nothing stands out." in words_of(pages.class_page(book, book.marks.values(), calm))


def test_the_report_names_everyone_in_a_ring(book, similarity):
    text = words_of(
        pages.class_page(book, book.marks.values(), similarity | {"rings": [[ADA, BO, CY]]})
    )
    assert (
        "3 are linked by such pairs: see the ring Ada Quill 501 Bo Marsh 502 Cy Okafor 503" in text
    )


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (b"if x: # <i> if", "<li><b>if</b> x: <i># &lt;i&gt; if</i>"),
        (b"'''a\r\nif'''", "<li><q>'''a</q><li><q>if'''</q>"),
        (b"print('open\nelse", "<li>print(<q>'open</q><li><b>else</b>"),
        (b"iffy = f'#'", "<li>iffy = f<q>'#'</q>"),
        ("x\u202e\x1b = 1".encode(), r"<li>x\u202e\x1b = 1"),
    ],
)
def test_highlighting_keeps_lines_apart_and_hides_nothing(code, shown):
    assert highlight.source_html(code) == f'<div class="source"><ol start="1">{shown}</ol></div>'


def test_a_very_long_file_is_cut_and_says_so():
    code, note = b"x\n" * (highlight.MAX_LINES + 7), Markup("<p>Here")
    page = highlight.source_html(code, "f", {2: [note]})
    assert '<li id="f-2" class="found">x<p>Here' in page
    assert page.endswith("and 7 more lines</ol></div>")
    assert f'<ol start="{highlight.BLOCK_LINES + 1}"><li>x' in page


def page_after(book, student, **scores):
    mark = book.marks[student]
    made = {name: Adjustment(student, name, score) for name, score in scores.items()}
    decided = final_mark(mark.entry, mark.result, made, book.rubric, False)
    return decided, pages.feedback_page(book, decided)


@pytest.mark.parametrize(
    "scores",
    [{}, {TOTAL: 60}, {"CardList.pop": 2}, {"rules.imports": -5}, {"rules.imports": 0}, {DOUBT: 1}],
)
@pytest.mark.parametrize("student", [ADA, CY, EVE, GUS, HAL])
def test_the_feedback_page_adds_up(book, student, scores):
    mark, page = page_after(book, student, **scores)
    changes = [
        float(n) * (1 if sign == "+" else -1) for sign, n in re.findall(r"<td>([+−])([\d.]+)", page)
    ]
    assert mark.max_score + sum(changes) == pytest.approx(mark.score)
    words = words_of(page)
    assert ("Nothing to fix" in words) == (mark.score == mark.max_score)
    assert "rules.imports: " not in words
    passed = words.partition("Passed")[2]
    assert not [name for name, score in scores.items() if score and name in passed]


@pytest.mark.parametrize(("total", "is_counted"), [(100, False), (99, True)])
def test_a_full_total_by_hand_leaves_the_commonest_faults(book, total, is_counted):
    mark = page_after(book, BO, total=total)[0]
    assert bool(faults.fault_groups([mark])) == is_counted


def test_a_fault_that_was_given_full_marks_is_not_counted(book):
    marks = dict(book.marks)
    marks[BO] = page_after(book, BO, **{SHARED_FAULT: 4})[0]
    marks[CY] = page_after(book, CY, **{SHARED_FAULT: 2})[0]
    marks[ADA] = page_after(book, ADA, **{SHARED_FAULT: 3})[0]
    groups = [
        group for group in faults.fault_groups(marks.values()) if group.criterion == SHARED_FAULT
    ]
    assert {tuple(mark.student.id for mark in group.students) for group in groups} == {
        (CY, DEE),
        (ADA,),
    }
    assert not [
        group for group in faults.repair_groups(marks.values()) if marks[BO] in group.students
    ]


def test_nothing_waits_for_a_method_that_was_given_full_marks(book):
    waiting = f"once {SHARED_FAULT} is fixed"
    who = next(
        who
        for who in (BO, CY, DEE)
        if any(criterion.waits_for for criterion in book.marks[who].criteria)
    )
    assert waiting in words_of(pages.student_page(book, book.marks[who]))
    mark, feedback = page_after(book, who, **{SHARED_FAULT: 4})
    assert waiting not in words_of(pages.student_page(book, mark))
    assert "right once" not in feedback and f"needs {SHARED_FAULT}" not in feedback


def with_finding(mark, finding):
    failed = replace(mark.result.criterion(SHARED_FAULT), findings=(finding,))
    criteria = [
        failed if criterion.id == SHARED_FAULT else criterion for criterion in mark.criteria
    ]
    return replace(mark, result=replace(mark.result, criteria=tuple(criteria)))


def test_what_is_said_of_a_group_is_true_of_all_of_it(book):
    marks = [
        with_finding(
            book.marks[who],
            Finding(f"{who}.py", "f", 3, "a kind", calls=("f()",), excerpt=("> 3",), happened=who),
        )
        for who in (BO, CY, DEE)
    ]
    (group,) = (group for group in faults.fault_groups(marks) if group.kind == "a kind")
    assert len(group.students) == 3 and not group.shared_message
    (case,) = figures.doubtful_cases(marks, book.rubric)
    assert case.finding == Finding("They all fail in this way.", calls=("f()",))


def test_a_printed_sheet_carries_the_name_and_id(run):
    for name in (f"feedback/{BO}.html", f"report/students/{BO}.html"):
        heading = words_of(re.search(r'<div class="running">.*?</div>', read(run, name))[0])
        assert "Bo Marsh" in heading and BO in heading


def test_a_rings_page_has_each_pair_and_code_for_those_with_no_page(book, similarity):
    shown = next(pair for pair in similarity["pairs"] if (pair["a"], pair["b"]) == (ADA, FAY))
    plain = {"a": ADA, "b": BO, "score": 0.8, "stands_out": True}
    others = [plain | {"sample": shown["functions"][:1]}, plain | {"a": FAY}]
    ringed = similarity | {"pairs": [shown, *others], "rings": [[ADA, BO, FAY]]}
    assert pages.count_similar_pages(ringed) == 2
    assert [link[0] for link in pages.pairs_by_student(book, ringed)[BO]] == [2]
    page = pages.pair_page(book, ringed, 1)
    assert {"1.html", "#pair-2"} <= set(Tags(page).values("href"))
    assert "3 pairs that stand out" in words_of(page) and page.count('class="source"') == 2

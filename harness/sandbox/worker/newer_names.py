"""What later Pythons added to the library. The small things are supplied, and the rest refused."""

import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from harness.sandbox.worker.refusals import Refusals


def _batched(iterable: Iterable[Any], n: int, *, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)

    def batch() -> tuple[Any, ...]:
        taken = tuple(islice(items, n))
        if strict and 0 < len(taken) < n:
            raise ValueError("batched(): incomplete batch")
        return taken

    return iter(batch, ())


def _replace(original: Any, /, **changes: Any) -> Any:
    import dataclasses

    if hasattr(original, "__replace__"):
        return original.__replace__(**changes)
    if dataclasses.is_dataclass(type(original)):
        return dataclasses.replace(original, **changes)
    return (getattr(original, "_replace", None) or original.replace)(**changes)


def _sumprod(p: Iterable[Any], q: Iterable[Any], /) -> Any:
    return sum(a * b for a, b in zip(p, q, strict=True))


def _heappush_max(heapq: Any, heap: list[Any], item: Any, /) -> None:
    heap.append(item)
    heapq._siftdown_max(heap, 0, len(heap) - 1)


def _unchanged(definition: Any, /) -> Any:
    return definition


_SUPPLIED: dict[str, Callable[[Any], dict[str, Any]]] = {
    "typing": lambda own: {"override": _unchanged, "TypeIs": own.TypeGuard, "ReadOnly": own.Final},
    "itertools": lambda _: {"batched": _batched},
    "math": lambda _: {"sumprod": _sumprod},
    "copy": lambda _: {"replace": _replace},
    "re": lambda own: {"PatternError": own.error},
    "operator": lambda _: {"is_none": lambda a: a is None, "is_not_none": lambda a: a is not None},
    "warnings": lambda _: {"deprecated": lambda *_, **__: _unchanged},
    "heapq": lambda own: {
        "heappush_max": partial(_heappush_max, own),
        **{
            f"heap{verb}_max": getattr(own, f"_heap{verb}_max", None)
            for verb in ("ify", "pop", "replace")
        },
    },
}
NEWER_PARTS = frozenset({"string.templatelib", "concurrent.interpreters", "math.integer"})
_REFUSED_KEYWORD = (
    r"(?:\w+\.)*?(?P<function>\w+)(?:\.__(?:init|new)__)?\(\) (?:takes no keyword arguments"
    r"|got (?:an unexpected keyword argument|some positional-only .*:) '(?P<keyword>\w+))",
    r"'(?P<keyword>\w+)' is an invalid keyword argument for (?P<function>\w+)\(",
)


def _needs_newer(what: str) -> str:
    return f"use {what}, which needs a newer Python"


def changed_modules() -> set[str]:
    return {*_SUPPLIED, *(name.rpartition(".")[0] for name in _NAMES.split())} - {"builtins"}


def add_newer_names(home: str, module: Any, refusals: Refusals, files: Collection[str]) -> None:
    """A name that is not supplied is refused when one of `files` asks for it."""
    names = vars(module)
    if home in _SUPPLIED:
        names.update(_SUPPLIED[home](module) | names)
    lacking = set(re.findall(rf"\s{re.escape(home)}\.(\w+)(?=\s)", _NAMES)) - names.keys()
    fallback = names.get("__getattr__")

    def missing(name: str) -> Any:
        if name in lacking and sys._getframe(1).f_code.co_filename in files:
            refusals.note(_needs_newer(f"`{home}.{name}`"))
        elif fallback:
            return fallback(name)
        message = f"module {module.__name__!r} has no attribute {name!r}"
        raise AttributeError(message, name=name, obj=module)

    if lacking:
        names["__getattr__"] = missing


def newer_feature_in(error: BaseException, crash: str) -> str:
    """What an error shows to have been refused, if anything. `crash` is its type and its text."""
    found: list[str] = []
    if type(error) is NameError and f"builtins.{error.name}" in _NAMES.split():
        found = [f"`{error.name}`"]
    elif type(error) is AttributeError:
        kind: Any = error.obj if issubclass(type(error.obj), type) else type(error.obj)
        homes = {base.__name__: str(base.__module__).partition(".")[0] for base in kind.__mro__}
        members = (
            f"{owner}.{error.name}" for owner in homes if homes[owner] in sys.stdlib_module_names
        )
        found = [f"`{member}`" for member in members if member in _MEMBERS.split()]
    elif type(error) is TypeError:
        found = _newer_arguments(crash.removeprefix("TypeError: "))
    return _needs_newer(found[0]) if found else ""


def _newer_arguments(message: str) -> list[str]:
    if message.startswith("unsupported format string passed to Fraction"):
        return ["a format for a Fraction"]
    for match in filter(None, (re.match(pattern, message) for pattern in _REFUSED_KEYWORD)):
        function, keyword = match["function"], match["keyword"] or r"\w+"
        known = re.findall(rf"\s{function}\(({keyword})\)", _KEYWORDS)
        return [f"`{function}({argument}=...)`" for argument in known]
    return []


# What Python 3.12 to 3.15 have and 3.11 has not, as tests/support/newer_library.py prints it.
_NAMES = """
ast.Interpolation ast.ParamSpec ast.PyCF_OPTIMIZED_AST ast.TemplateStr ast.TypeAlias ast.TypeVar
ast.TypeVarTuple ast.compare ast.type_param asyncio.EventLoop asyncio.FrameCallGraphEntry
asyncio.FutureCallGraph asyncio.QueueShutDown asyncio.capture_call_graph
asyncio.create_eager_task_factory asyncio.eager_task_factory asyncio.format_call_graph
asyncio.future_add_to_awaited_by asyncio.future_discard_from_awaited_by asyncio.print_call_graph
base64.z85decode base64.z85encode binascii.ASCII85_ALPHABET binascii.BASE32HEX_ALPHABET
binascii.BASE32_ALPHABET binascii.BASE64_ALPHABET binascii.BASE85_ALPHABET binascii.BINHEX_ALPHABET
binascii.CRYPT_ALPHABET binascii.URLSAFE_BASE64_ALPHABET binascii.UU_ALPHABET binascii.Z85_ALPHABET
binascii.a2b_ascii85 binascii.a2b_base32 binascii.a2b_base85 binascii.b2a_ascii85
binascii.b2a_base32 binascii.b2a_base85 builtins.ImportCycleError builtins.PythonFinalizationError
builtins.frozendict builtins.sentinel calendar.APRIL calendar.AUGUST calendar.DECEMBER calendar.Day
calendar.FEBRUARY calendar.JANUARY calendar.JULY calendar.JUNE calendar.MARCH calendar.MAY
calendar.Month calendar.NOVEMBER calendar.OCTOBER calendar.SEPTEMBER calendar.standalone_month_abbr
calendar.standalone_month_name collections.abc.Buffer concurrent.futures.InterpreterPoolExecutor
concurrent.futures.InvalidStateError configparser.InvalidWriteError
configparser.MultilineContinuationError configparser.UNNAMED_SECTION
configparser.UnnamedSectionDisabledError copy.replace csv.QUOTE_NOTNULL csv.QUOTE_STRINGS
decimal.IEEEContext decimal.IEEE_CONTEXT_MAX_BITS decimal.SPEC_VERSION enum.EnumDict
fnmatch.filterfalse functools.Placeholder glob.translate heapq.heapify_max heapq.heappop_max
heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max inspect.BufferFlags
inspect.getasyncgenlocals inspect.getasyncgenstate inspect.ispackage inspect.markcoroutinefunction
io.Reader io.Writer itertools.batched logging.getHandlerByName logging.getHandlerNames math.fma
math.fmax math.fmin math.isnormal math.issubnormal math.signbit math.sumprod
mimetypes.guess_file_type operator.is_none operator.is_not_none os.grantpt os.path.ALLOW_MISSING
os.path.ALL_BUT_LAST os.path.isdevdrive os.path.isjunction os.path.splitroot os.posix_openpt
os.process_cpu_count os.ptsname os.readinto os.reload_environ os.setns os.timerfd_create
os.timerfd_gettime os.timerfd_gettime_ns os.timerfd_settime os.timerfd_settime_ns os.unlockpt
os.unshare pathlib.UnsupportedOperation platform.AndroidVer platform.IOSVersionInfo
platform.android_ver platform.invalidate_caches platform.ios_ver queue.ShutDown
random.binomialvariate random.main re.PatternError re.prefixmatch shelve.ShelveError statistics.kde
statistics.kde_random sys.abi_info sys.activate_stack_trampoline sys.deactivate_stack_trampoline
sys.get_lazy_imports sys.get_lazy_imports_filter sys.getunicodeinternedsize
sys.is_remote_debug_enabled sys.is_stack_trampoline_active sys.lazy_modules sys.remote_exec
sys.set_lazy_imports sys.set_lazy_imports_filter tarfile.LinkFallbackError threading.concurrent_tee
threading.serialize_iterator threading.setprofile_all_threads threading.settrace_all_threads
threading.synchronized_iterator types.CapsuleType types.FrameLocalsProxyType types.LazyImportType
types.get_original_bases typing.NoDefault typing.NoExtraItems typing.ReadOnly typing.TypeAliasType
typing.TypeForm typing.TypeIs typing.disjoint_base typing.evaluate_forward_ref
typing.get_protocol_members typing.is_protocol typing.override unicodedata.block
unicodedata.extended_pictographic unicodedata.grapheme_cluster_break
unicodedata.indic_conjunct_break unicodedata.isxidcontinue unicodedata.isxidstart
unicodedata.iter_graphemes unittest.mock.ThreadingMixin unittest.mock.ThreadingMock uuid.MAX
uuid.NIL uuid.main uuid.uuid6 uuid.uuid7 uuid.uuid8 warnings.deprecated zipfile.ZIP_ZSTANDARD
zlib.adler32_combine zlib.crc32_combine
"""
_MEMBERS = """
AbstractServer.abort_clients AbstractServer.close_clients Connection.autocommit
Connection.enable_load_extension Connection.getconfig Connection.load_extension Connection.setconfig
Decimal.from_number DictComp.value DirEntry.is_junction DocTestCase.assertEndsWith
DocTestCase.assertHasAttr DocTestCase.assertIsSubclass DocTestCase.assertNotEndsWith
DocTestCase.assertNotHasAttr DocTestCase.assertNotIsSubclass DocTestCase.assertNotStartsWith
DocTestCase.assertStartsWith DocTestRunner.report_skip Field.doc Fraction.from_number
Fraction.is_integer FunctionTestCase.assertEndsWith FunctionTestCase.assertHasAttr
FunctionTestCase.assertIsSubclass FunctionTestCase.assertNotEndsWith
FunctionTestCase.assertNotHasAttr FunctionTestCase.assertNotIsSubclass
FunctionTestCase.assertNotStartsWith FunctionTestCase.assertStartsWith HTMLCalendar.formatmonthpage
Handle.get_context IPv4Address.ipv6_mapped Import.is_lazy ImportError.name_from ImportFrom.is_lazy
IsolatedAsyncioTestCase.assertEndsWith IsolatedAsyncioTestCase.assertHasAttr
IsolatedAsyncioTestCase.assertIsSubclass IsolatedAsyncioTestCase.assertNotEndsWith
IsolatedAsyncioTestCase.assertNotHasAttr IsolatedAsyncioTestCase.assertNotIsSubclass
IsolatedAsyncioTestCase.assertNotStartsWith IsolatedAsyncioTestCase.assertStartsWith
IsolatedAsyncioTestCase.loop_factory LZMADecompressor.needs_input LifoQueue.shutdown
Logger.getChildren MimeTypes.guess_file_type ParamSpec.evaluate_default ParamSpec.has_default
ParsingError.combine Path.copy Path.copy_into Path.from_uri Path.glob Path.info Path.is_junction
Path.is_symlink Path.match Path.move Path.move_into Path.relative_to Path.rglob Path.walk
Pattern.prefixmatch PriorityQueue.shutdown ProcessPoolExecutor.kill_workers
ProcessPoolExecutor.terminate_workers PurePath.full_match PurePath.parser PurePath.with_segments
Queue.shutdown Random.binomialvariate RegexFlag.A RegexFlag.I RegexFlag.L RegexFlag.M
RegexFlag.NOFLAG RegexFlag.S RegexFlag.U RegexFlag.X Server.abort_clients Server.close_clients
Shelf.reorganize Signature.format TarFile.makelink_with_filter TarFile.zstopen Task.get_context
TaskGroup.cancel TestCase.assertEndsWith TestCase.assertHasAttr TestCase.assertIsSubclass
TestCase.assertNotEndsWith TestCase.assertNotHasAttr TestCase.assertNotIsSubclass
TestCase.assertNotStartsWith TestCase.assertStartsWith TestResult.addDuration
TextTestResult.addDuration ThreadPoolExecutor.BROKEN ThreadPoolExecutor.prepare_context
TimerHandle.get_context TracebackException.exc_type TracebackException.exc_type_str
TypeVar.evaluate_bound TypeVar.evaluate_constraints TypeVar.evaluate_default TypeVar.has_default
TypeVarTuple.evaluate_default TypeVarTuple.has_default ZipInfo.compress_level array.clear
bytearray.resize bytearray.take_bytes complex.from_number date.strptime float.from_number
int.is_integer memoryview.count memoryview.index property.member time.strptime
"""
_KEYWORDS = """
Action(deprecated) ArgumentDefaultsHelpFormatter(color) ArgumentParser(color)
ArgumentParser(suggest_on_error) BooleanOptionalAction(deprecated) BsdDbShelf(deserializer)
BsdDbShelf(serializer) ConfigParser(allow_unnamed_section) Date(day) Date(month) Date(year)
DbfilenameShelf(deserializer) DbfilenameShelf(serializer) Field(doc) FunctionType(kwdefaults)
HelpFormatter(color) JSONDecoder(array_hook) LambdaType(kwdefaults) LoggerAdapter(merge_extra)
MappingProxyType(mapping) MetavarTypeHelpFormatter(color) NamedTemporaryFile(delete_on_close)
NonCallableMock(name) NonCallableMock(parent) NonCallableMock(spec) NonCallableMock(spec_set)
NonCallableMock(unsafe) NonCallableMock(wraps) PrettyPrinter(expand)
RawConfigParser(allow_unnamed_section) RawDescriptionHelpFormatter(color)
RawTextHelpFormatter(color) Repr(fillvalue) Repr(indent) Repr(maxarray) Repr(maxdeque) Repr(maxdict)
Repr(maxfrozenset) Repr(maxlevel) Repr(maxlist) Repr(maxlong) Repr(maxother) Repr(maxset)
Repr(maxstring) Repr(maxtuple) Shelf(deserializer) Shelf(serializer) Struct(format)
TOMLDecodeError(doc) TOMLDecodeError(msg) TOMLDecodeError(pos) TarFile(mtime) TarFile(stream)
Task(eager_start) TemporaryDirectory(delete) TestResults(skipped) TextTestResult(durations)
TextTestRunner(durations) Thread(context) Time(fold) Time(hour) Time(microsecond) Time(minute)
Time(second) Time(tzinfo) Timestamp(day) Timestamp(fold) Timestamp(hour) Timestamp(microsecond)
Timestamp(minute) Timestamp(month) Timestamp(second) Timestamp(tzinfo) Timestamp(year)
TracebackException(save_exc_type) TracebackType(tb_frame) TracebackType(tb_lasti)
TracebackType(tb_lineno) TracebackType(tb_next) TypedDict(closed) TypedDict(extra_items)
a2b_hex(ignorechars) a85decode(canonical) abstractclassmethod(callable)
abstractstaticmethod(callable) assertLogs(formatter) astimezone(tz) autorange(target_time)
b16decode(ignorechars) b16encode(wrapcol) b2a_base64(alphabet) b2a_base64(padded)
b2a_base64(wrapcol) b32decode(canonical) b32decode(ignorechars) b32decode(padded) b32encode(padded)
b32encode(wrapcol) b32hexdecode(canonical) b32hexdecode(ignorechars) b32hexdecode(padded)
b32hexencode(padded) b32hexencode(wrapcol) b64decode(canonical) b64decode(ignorechars)
b64decode(padded) b64encode(padded) b64encode(wrapcol) b85decode(canonical) b85decode(ignorechars)
b85encode(wrapcol) blake2b(data) blake2b(string) blake2s(data) blake2s(string) chown(dir_fd)
chown(follow_symlinks) clear_cache(only_keys) cmp_to_key(mycmp) compile(module) correlation(method)
create_connection(all_errors) create_server(keep_alive) dataclass_transform(frozen_default)
date(day) date(month) date(year) datetime(day) datetime(fold) datetime(hour) datetime(microsecond)
datetime(minute) datetime(month) datetime(second) datetime(tzinfo) datetime(year)
decompress(max_length) dircmp(shallow) dump(color) dump(show_empty) eval(globals) eval(locals)
exec(globals) exec(locals) exists(follow_symlinks) fallback_getpass(echo_char) field(doc)
format_exception_only(show_group) format_help(formatter) format_usage(formatter)
formatannotation(quote_annotation_strings) from_callable(annotation_format) from_file(key)
fromisocalendar(day) fromisocalendar(week) fromisocalendar(year) get_annotations(format)
get_type_hints(format) getdoc(fallback_to_class_doc) getdoc(inherit_class_doc)
getfullargspec(annotation_format) getpass(echo_char) glob(case_sensitive) glob(recurse_symlinks)
group(follow_symlinks) is_dir(follow_symlinks) is_file(follow_symlinks) is_relative_to(other)
isoformat(timespec) iterdump(filter) load(array_hook) loads(array_hook) main(args) main(durations)
make_dataclass(decorator) make_dataclass(module) makedirs(parent_mode) map(buffersize) map(strict)
match(case_sensitive) md5(data) mkdir(parent_mode) nextafter(steps) no_cache(key) open(deserializer)
open(serializer) owner(follow_symlinks) parse(module) parse(optimize) pformat(expand)
posix_spawn(file_actions) posix_spawn(resetids) posix_spawn(scheduler) posix_spawn(setpgroup)
posix_spawn(setsid) posix_spawn(setsigdef) posix_spawn(setsigmask) posix_spawnp(file_actions)
posix_spawnp(resetids) posix_spawnp(scheduler) posix_spawnp(setpgroup) posix_spawnp(setsid)
posix_spawnp(setsigdef) posix_spawnp(setsigmask) pprint(expand) product(repeat) read_text(newline)
reader(dialect) readinto(b) readinto1(b) readline(keepends) readlines(keepends) reduce(initial)
register_dialect(dialect) relative_to(other) relative_to(walk_up) replace(count)
resultclass(durations) rglob(case_sensitive) rglob(recurse_symlinks) rmtree(onexc) run(loop_factory)
sha1(data) sha224(data) sha256(data) sha384(data) sha3_224(data) sha3_256(data) sha3_384(data)
sha3_512(data) sha512(data) shake_128(data) shake_256(data) shutdown_default_executor(timeout)
signature(annotation_format) start_tls(ssl_shutdown_timeout) strftime(format) time(fold) time(hour)
time(microsecond) time(minute) time(second) time(tzinfo) timedelta(days) timedelta(hours)
timedelta(microseconds) timedelta(milliseconds) timedelta(minutes) timedelta(seconds)
timedelta(weeks) unhexlify(ignorechars) unified_diff(color) unix_getpass(echo_char)
urldefrag(missing_as_none) urlparse(missing_as_none) urlsafe_b64decode(padded)
urlsafe_b64encode(padded) urlsplit(missing_as_none) urlunparse(keep_empty) urlunsplit(keep_empty)
warn(skip_file_prefixes) win_getpass(echo_char) writer(dialect) zip(strict) zip_longest(fillvalue)
"""

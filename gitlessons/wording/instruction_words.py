"""The words by which an instruction file's rules, descriptions and headings are told apart."""

from gitlessons.hosts.table import HOSTS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# At the start of a sentence, these give an order.
ORDERS = _words("""
    accept acknowledge adapt add address adhere adjust adopt aim align allow always analyse analyze
    annotate answer append apply ask assert assess assign assume attach avoid await batch be begin
    bias break bring bump capitalize capture catch centralize choose cite clarify classify clean
    close collect colocate combine communicate compare compose compute configure confirm consider
    consolidate consult continue convert copy cover create decide declare default defer define
    delegate delete derive describe detect determine disable disclose discuss do document don't dont
    double-check drop edit eliminate embrace emit enable encapsulate end enforce ensure err escalate
    escape evaluate examine exclude execute expect explain explore expose express extend extract
    fail fall favor favour fill find finish fix flag focus follow gather generate get give go guard
    guide handle hardcode hide highlight honor honour identify ignore implement include indent
    inform initialize inject inline insert inspect install instantiate introduce investigate invoke
    isolate iterate justify keep lean leave let leverage limit locate look maintain make mark match
    maximize measure mention migrate mimic minimise minimize mirror mock modify monitor move never
    normalize notify obey obtain omit open optimise optimize order organise organize paginate pass
    pause perform pick pin place please prefer prefix prepare prepend present preserve prevent
    prioritise prioritize proceed produce propagate propose protect prove provide put quote raise
    re-export re-read re-run reach read rebase rebuild recommend redact reduce refactor refer
    refrain refuse regenerate register reject rely remember remove rename render repeat replace
    reply reproduce require rerun reserve resolve respect respond restart restore restrict retain
    return reuse revert rewrite rotate run sanitise sanitize save say scope seek select send
    separate set show simplify skip sort speak specify spell split squash start stay stick stop
    strip strive stub submit suggest summarise summarize supply surface switch take talk tell think
    throw translate treat trust try understand update upgrade use utilise utilize validate verify
    wait warn watch wire wrap write
    abort activate co-locate deconstruct deduplicate demonstrate deprecate destructure distinguish
    enumerate establish forbid improve increment integrate judge lead narrow nest offer parameterize
    parametrize preface re-check recheck reconcile reformat rethrow revisit scaffold scrub shorten
    suppress swap tailor tighten trim unify weigh widen
""")
# These do too, but are as often the first noun of a description, as in "Test helpers live here".
ORDERS_OR_NOUNS = _words("""
    benchmark chain feel grep override retry seed
    access branch build cache call change check comment commit deploy design export fetch file
    format group import label link lint list load log map merge model name note parse plan post
    print profile pull push query record reference report request review scan search share ship sign
    stage state store structure style sync tag target test track type work
""")
# What follows an order's verb, and hardly ever a noun.
OBJECTS = _words("""
    a after all an and any at before both by changes each early every everything for from if in into
    it its new on only out that the their them these this those through to up using via what when
    whether with without your
""")
DETERMINERS = _words("a all an any each every the your")
# These stand before a determiner too, and are no verbs.
SMALL_WORDS = _words("""
    about above across almost although among around as because behind below between beyond currently
    despite either else even except given here how however inside like near neither nor not once
    outside over per plus see since such than there though today under unless unlike until upon
    versus whenever where whereas which while why within yet
""")
# Soon after the first word, these show that it was the subject.
PREDICATES = _words("""
    are can contains defines handles has have includes is live lives provides requires runs uses was
    were will
""")
# They may stand before an order's verb.
ADVERBS = _words("""
    again also and but critical finally first important instead just next note now only or otherwise
    so still then warning
""")

# A heading of such words holds no less than its file does.
GENERAL = frozenset(HOSTS) | _words("""
    a about absolute additional agent agents agreement agreements ai all alternative alternatives
    always and anti architecture assistant assistants avoid basic basics behavior behaviour best
    boundaries build building by change changes checklist checks code codebase coding
    command commands common concepts conduct considerations constraints context contributing
    contribution control convention conventions core correct critical default
    defaults dependencies dependency dev developer development directives directory do don't don'ts
    dos dr effect environment error errors essential essentials etiquette every expectations file
    files first flow follow following for forget format formatting general generated git
    global golden good gotchas ground guardrails guidance guide guideline guidelines handling hard
    here high house hygiene implementation import important imports instead instruction instructions
    key layout level lint linting logging main making management manager mandatory md misc
    miscellaneous more must naming negotiable negotiables never no non not note notes of operating
    operational operations organisation organization other our overview package parallel particular
    pattern patterns philosophy pitfalls please policies policy practice practices preferences
    preferred principles process project protected protocol quality quick quickstart quirks read
    recommended reference remember reminder reminders repo repository required requirements
    restricted restrictions right rule rules safe safety scripts secrets security setup should
    specific stack standard standards start strict structure style summary tech the these things
    this tips tl to tooling tools top topic traps type types typing use validation verification
    version warning we wide with workflow workflows working you your
    advice automated banned cautions checking choices clean cleanliness complexity config
    configuration consistency contributions contributor contributors correctness creating daily
    discipline disallowed editing engineering forbidden gate gates gitignore habits idioms
    invariants lessons learned local maintainability maintenance mandates mistakes modifying norms
    pre precautions prohibited prohibitions qa readability running source system tasks
    assistance assisted enforcement interactions operation prerequisites principle simplicity
    on precisely strategies strategy team universal useful vcs what work writing
    allgemein allgemeine regeln convenciones generales reglas
    générales règles gerais regras 规则 规范 通用规则 注意事项 重要 ルール 規約 注意事項
    基本ルール
""")
# Under these, a ban on some text is about one kind of text. A ban on a command holds anyway.
KINDS_OF_TEXT = _words("""
    bash branch branches branching c comment comments commit commits committing communication
    conversational diff github go golang issue issues java javascript js kotlin markdown merging
    message messages node php pr prs pull pushing python request requests responses ruby rust shell
    swift tone ts typescript
""")
LANGUAGES = _words("dart go java kotlin php python ruby rust swift typescript")
# A file's title mostly names the project. With one of these, it names a part of it or an occasion.
PARTS = _words("""
    android backend ci components database debugging deploy deploying deployment docs documentation
    e2e frontend hotfix ios legacy migration migrations mobile production release releases releasing
    review reviewing reviews test testing tests ui
""")
# With one of these, a heading says when or for whom its lines hold.
OCCASIONS = _words("""
    after before case during except exception exceptions for if in mode modes on once only phase
    procedure role stage step steps subagent subagents to unless until when whenever while without
    worker workers worktree worktrees hotfix hotfixes freeze release releases reviewer reviewers
    example examples optional bad wrong
""")
# Under a heading with one of these, an item of a list is a rule, even without a verb.
PRESCRIBING = _words("""
    agreements always boundaries checklist constraints convention conventions do dos etiquette
    expectations guardrails guideline guidelines invariants mandatory must naming negotiable
    negotiables policies policy practices preferences principles required requirements rule rules
    should standards style
""")
# Under a heading with one of these, what gives no order is no rule.
DESCRIBING = _words("""
    architecture background commands components directories directory features flow glossary layout
    links locations map modules overview packages references resources stack structure
""")
# In a heading, these say that what follows is recommended.
RECOMMENDING = _words("""
    allowed alternative alternatives always best correct do dos good instead must preferred
    recommended right safe use
""")

package dev.tailrace.sql.internal.session;

import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.catalog.FileNames;
import dev.tailrace.sql.internal.catalog.Options;
import dev.tailrace.sql.internal.catalog.TableParser;
import dev.tailrace.sql.internal.text.Lexer;
import dev.tailrace.sql.internal.text.Refusal;
import dev.tailrace.sql.internal.text.SqlError;
import dev.tailrace.sql.internal.text.Token;
import dev.tailrace.sql.internal.text.Tokens;
import dev.tailrace.sql.internal.translate.Emit;
import dev.tailrace.sql.internal.translate.Library;
import dev.tailrace.sql.internal.translate.Relation;
import dev.tailrace.sql.internal.translate.StepNames;
import dev.tailrace.sql.internal.translate.Translator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The tables, views and queries that scripts have added to one pipeline. */
public final class Session {
    private final Library library = new Library();
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<Definition.Given, Definition.Table> declared = new HashMap<>();

    /** Tables whose columns are inferred when a query first names them, since one that is only written has no file yet. */
    private final Map<String, Definition.Table> uninferred = new HashMap<>();

    private final List<String> explanations = new ArrayList<>();
    private final Target real;
    private Target target;
    private Path folder = Path.of("");
    private boolean neverExpire;
    private boolean requireConnectors;

    /** Where statements put their steps: the user's pipeline, or for {@code EXPLAIN} one that is thrown away. */
    private record Target(Inputs inputs, Outputs outputs, StepNames stepNames) {
        static Target of(Pipeline pipeline) {
            FileUses files = new FileUses();
            return new Target(new Inputs(pipeline, files), new Outputs(files), new StepNames(pipeline));
        }
    }

    public Session(Pipeline pipeline) {
        real = Target.of(pipeline);
        target = real;
    }

    public Library library() {
        return library;
    }

    public void relativeTo(Path scriptFolder) {
        folder = scriptFolder;
    }

    public void neverExpire() {
        neverExpire = true;
    }

    public void requireConnectors() {
        requireConnectors = true;
    }

    public List<String> explanations() {
        return List.copyOf(explanations);
    }

    public void add(Definition.Given stream) {
        claim(stream);
        library.planner()
                .add(new Definition.Given(
                        stream.name(),
                        stream.schema(),
                        stream.dates(),
                        stream.timeColumn(),
                        () -> isExplaining()
                                ? target.inputs().standIn(stream)
                                : stream.stream().get()));
    }

    /** Runs each statement, and hands over the rows of each query. */
    public void execute(String script, Consumer<RowStream> queries) {
        real.outputs().abandon();
        for (List<Token> statement : Lexer.statements(script)) {
            try {
                execute(new Tokens(statement), queries);
            } catch (IllegalArgumentException e) {
                throw Refusal.locate(e, statement);
            } catch (StackOverflowError e) {
                throw statement.get(0).error("The statement is too deep to plan. Move a part into a view.");
            }
        }
        real.outputs().complete();
    }

    public void bind(JobOptions.Builder job) {
        real.inputs().bind(job);
        real.outputs().bind(job);
    }

    private void execute(Tokens tokens, Consumer<RowStream> queries) {
        // All the inserts of a script are one job anyway.
        if (tokens.take("BEGIN", "STATEMENT", "SET") || tokens.take("END")) {
            tokens.expectEnd();
        } else if (tokens.peek().is("SET")) {
            throw tokens.peek()
                    .error(
                            "SET is not supported. Times are in UTC, and a job takes its options from the command or from Java.");
        } else if (tokens.take("CREATE")) {
            create(tokens);
        } else if (tokens.take("EXPLAIN")) {
            tokens.take("PLAN", "FOR");
            explain(tokens);
        } else {
            tokens.take("EXECUTE", "STATEMENT", "SET", "BEGIN");
            run(tokens, queries);
        }
    }

    private void run(Tokens tokens, Consumer<RowStream> queries) {
        if (tokens.take("INSERT")) {
            tokens.expect("INTO");
            insert(tokens);
        } else if (Stream.of("SELECT", "WITH", "(").anyMatch(tokens.peek()::is)) {
            queries.accept(asItIs(plan(tokens), tokens));
        } else {
            throw tokens.expected(
                    isExplaining()
                            ? "INSERT INTO, SELECT or WITH"
                            : "CREATE TABLE, CREATE VIEW, INSERT INTO, SELECT, WITH or EXPLAIN");
        }
    }

    private void explain(Tokens tokens) {
        Pipeline scratch = Pipeline.named("explained");
        target = Target.of(scratch);
        try {
            run(tokens, rows -> rows.output("the result"));
            target.outputs().complete();
            JobOptions.Builder job = JobOptions.builder();
            target.inputs().bind(job);
            target.outputs().bind(job);
            explanations.add(scratch.explain(job.build()));
        } finally {
            target = real;
        }
    }

    private boolean isExplaining() {
        return !target.equals(real);
    }

    private void create(Tokens tokens) {
        tokens.take("TEMPORARY");
        if (tokens.peek().is("FUNCTION") || tokens.take("SYSTEM", "FUNCTION")) {
            throw tokens.peek().error("CREATE FUNCTION is not supported. Add a function from Java, with Sql.function.");
        }
        boolean isView = tokens.take("VIEW");
        if (!isView && !tokens.take("TABLE")) {
            throw tokens.expected("TABLE or VIEW");
        }
        if (tokens.take("IF", "NOT", "EXISTS")
                && definitions.containsKey(tokens.peek().text())) {
            return;
        }
        if (!isView) {
            create(TableParser.parse(tokens, folder));
            return;
        }
        Token name = tokens.name();
        List<String> columns =
                tokens.peek().is("(") ? tokens.names().stream().map(Token::text).toList() : List.of();
        if (tokens.take("COMMENT")) {
            tokens.string();
        }
        tokens.expect("AS");
        Definition.View view = new Definition.View(name.text(), columns, withTables(tokens.until()));
        claim(view);
        library.planner().add(view);
    }

    private void create(Definition.Table table) {
        if (table.options().isEmpty() && (requireConnectors || !table.hasStoredColumns())) {
            throw table.token()
                    .error("Table '%s' has no connector. Add WITH ('connector' = ...).".formatted(table.name()));
        }
        claim(table);
        if (table.hasStoredColumns()) {
            declare(table);
        } else {
            uninferred.put(table.name(), table);
        }
    }

    /** A table with computed columns is a view of its stored ones, among which its time counts. */
    private void declare(Definition.Table table) {
        boolean computes = table.columns().stream().anyMatch(column -> column.type() == null);
        String timeColumn = table.timeColumn();
        ComputedTime time = table.columns().stream()
                .filter(column -> column.type() == null && column.name().text().equals(timeColumn))
                .map(column -> ComputedTime.plan(table, column, library))
                .findFirst()
                .orElse(null);
        Definition.Given stored = new Definition.Given(
                computes ? table.name() + " as stored" : table.name(),
                time == null ? table.storedColumns() : time.schema(),
                table.dates(),
                timeColumn,
                () -> target.inputs().stream(table, time));
        declared.put(stored, table);
        library.planner().add(stored);
        if (computes) {
            List<Token> query = new ArrayList<>();
            for (Definition.Column column : table.columns()) {
                query.addAll(column.name().as(query.isEmpty() ? "SELECT" : ","));
                if (!stored.schema().has(column.name().text())) {
                    query.addAll(column.expression());
                    query.addAll(column.name().as("AS"));
                }
                query.add(column.name().as(Token.Kind.QUOTED, column.name().text()));
            }
            query.addAll(table.token().as("FROM"));
            query.add(table.token().as(Token.Kind.QUOTED, stored.name()));
            library.planner().add(new Definition.View(table.name(), List.of(), query));
        }
    }

    /** Gives columns to a table that declared none. */
    private Definition.Table settle(Definition.Table table, Schema schema) {
        Definition.Table whole = table.withStored(schema);
        declare(whole);
        uninferred.remove(table.name());
        definitions.put(table.name(), whole);
        return whole;
    }

    /** Makes tables of the files that a query names, and infers the columns that it may need. */
    private List<Token> withTables(List<Token> query) {
        List<Token> named = FileNames.asNames(query, file -> {
            if (!definitions.containsKey(file.text())) {
                create(FileNames.table(file, folder));
            }
        });
        for (Tokens tokens = new Tokens(named); !tokens.atEnd(); tokens.next()) {
            Definition.Table table = uninferred.get(tokens.peek().text());
            if (table != null
                    && tokens.peek().isName()
                    && Stream.of("FROM", "JOIN", "TABLE", ",").anyMatch(tokens.peek(-1)::is)) {
                settle(table, new Options(table, null, false).inferSchema());
            }
        }
        return named;
    }

    private void insert(Tokens tokens) {
        Token name = tokens.name();
        if (!(definitions.get(name.text()) instanceof Definition.Table table)) {
            throw name.error("There is no table '%s' to insert into.%s"
                    .formatted(name.text(), SqlError.suggest(name.text(), definitions.keySet())));
        }
        boolean listed = tokens.peek().is("(")
                && (tokens.peek(2).is(",") || tokens.peek(2).is(")"));
        List<Token> list = listed ? tokens.names() : List.of();
        RelNode plan = plan(tokens);
        if (target.inputs().has(table) || declaredAmong(Lookups.tablesOf(plan)).contains(table)) {
            throw readAndWritten(table);
        }
        if (!table.hasStoredColumns()) {
            if (listed) {
                throw list.get(0)
                        .error("Table '%s' declares no columns. Name them in the query, with AS."
                                .formatted(name.text()));
            }
            RowStream rows = asItIs(plan, tokens);
            target.outputs()
                    .insert(
                            isExplaining() ? table.withStored(rows.schema()) : settle(table, rows.schema()),
                            name,
                            rows);
            return;
        }
        Schema schema = table.storedColumns();
        List<String> columns = listed ? columns(list, schema) : schema.names();
        if (plan.getRowType().getFieldCount() != columns.size()) {
            throw name.error("Table '%s' takes the columns %s, but the query gives %s."
                    .formatted(name.text(), columns, plan.getRowType().getFieldNames()));
        }
        List<DataType> types =
                columns.stream().map(column -> schema.field(column).type()).toList();
        Assignments.check(table, name, plan.getRowType(), columns);
        target.outputs().insert(table, name, translator(tokens).result(plan, columns, types));
    }

    private static List<String> columns(List<Token> list, Schema schema) {
        List<String> columns = new ArrayList<>();
        for (Token column : list) {
            if (!schema.has(column.text())) {
                throw column.error("The table stores no column '%s'.%s"
                        .formatted(column.text(), SqlError.suggest(column.text(), schema.names())));
            }
            if (columns.contains(column.text())) {
                throw column.error("Column '%s' is listed twice. Keep one.".formatted(column.text()));
            }
            columns.add(column.text());
        }
        return columns;
    }

    /** A query's rows with the names and types that it gives them. */
    private RowStream asItIs(RelNode plan, Tokens statement) {
        Set<String> used = new HashSet<>();
        return translator(statement)
                .result(
                        plan,
                        plan.getRowType().getFieldNames().stream()
                                .map(name -> Relation.unused(name, used))
                                .toList(),
                        plan.getRowType().getFieldList().stream()
                                .map(field -> Types.of(field.getType()))
                                .toList());
    }

    /** Plans the query that comes next, up to its {@code EMIT} clause. */
    private RelNode plan(Tokens tokens) {
        RelNode plan = library.planner().plan(withTables(tokens.until("EMIT")));
        List<Definition.Given> read = Lookups.tablesOf(plan);
        for (Definition.Table table : declaredAmong(read)) {
            if (target.outputs().has(table)) {
                throw readAndWritten(table);
            }
        }
        Lookups lookups = new Lookups(plan);
        target.inputs().planLookups(declaredAmong(lookups.lookedUp), declaredAmong(lookups.asking));
        target.inputs()
                .planFor(
                        declaredAmong(read),
                        declaredAmong(lookups.asking),
                        !declared.keySet().containsAll(read));
        return plan;
    }

    private static Refusal readAndWritten(Definition.Table table) {
        return new Refusal(
                table.name(),
                "One job cannot both read and write table '%s'. To use a query's rows twice, make it a view."
                        .formatted(table.name()));
    }

    private List<Definition.Table> declaredAmong(Collection<Definition.Given> tables) {
        return tables.stream().map(declared::get).filter(Objects::nonNull).toList();
    }

    /** Whether all the rows of a part of a plan come before those of any stream. */
    private boolean isLoadedFirst(RelNode part) {
        return Lookups.tablesOf(part).stream()
                .map(declared::get)
                .allMatch(table -> table != null && target.inputs().isLoadedFirst(table));
    }

    /** The statement has been read up to its {@code EMIT} clause. */
    private Translator translator(Tokens statement) {
        return new Translator(
                library, Emit.read(statement, neverExpire), target.stepNames(), statement.text(), this::isLoadedFirst);
    }

    private void claim(Definition definition) {
        if (definitions.putIfAbsent(definition.name(), definition) != null) {
            throw new Refusal(
                    definition.name(),
                    "There is already a table or view '%s'. Choose another name.".formatted(definition.name()));
        }
    }
}

package dev.tailrace.sql.internal.session;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.io.Connector;
import dev.tailrace.core.job.JobOptions;
import dev.tailrace.core.row.Field;
import dev.tailrace.core.row.Schema;
import dev.tailrace.operators.Pipeline;
import dev.tailrace.operators.RowStream;
import dev.tailrace.sql.internal.calcite.Types;
import dev.tailrace.sql.internal.catalog.Definition;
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
import dev.tailrace.sql.internal.translate.Translator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** The tables, views and queries that scripts have added to one pipeline. */
public final class Session {

    private final Library library = new Library();
    private final Inputs inputs;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<Definition.Given, Definition.Table> declared = new HashMap<>();
    private final Map<String, Options> outputs = new LinkedHashMap<>();
    private final Set<String> stepNames = new HashSet<>();
    private Path folder = Path.of("");
    private boolean neverExpire;

    public Session(Pipeline pipeline) {

        this.inputs = new Inputs(pipeline);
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

    public void add(Definition.Given stream) {
        claim(stream);
        library.planner().add(stream);
    }

    /** Runs each statement, and hands over the rows of each query. */
    public void execute(String script, Consumer<RowStream> queries) {
        for (List<Token> statement : Lexer.statements(script)) {
            try {
                execute(new Tokens(statement), queries);
            } catch (IllegalArgumentException e) {
                throw Refusal.locate(e, statement);
            } catch (StackOverflowError e) {
                throw statement.get(0).error("The statement is too deep to plan. Move a part into a view.");
            }
        }
    }

    public void bind(JobOptions.Builder job) {
        inputs.bind(job);
        outputs.forEach((name, options) -> job.sink(name, options.make(Connector::sink)));
    }

    private void execute(Tokens tokens, Consumer<RowStream> queries) {
        if (tokens.take("CREATE")) {
            create(tokens);
        } else if (tokens.take("INSERT", "INTO")) {
            insert(tokens);
        } else if (Stream.of("SELECT", "WITH", "(").anyMatch(tokens.peek()::is)) {
            RelNode plan = plan(tokens);
            Set<String> used = new HashSet<>();
            queries.accept(translator(tokens)
                    .result(
                            plan,
                            plan.getRowType().getFieldNames().stream()
                                    .map(name -> Relation.unused(name, used))
                                    .toList(),
                            plan.getRowType().getFieldList().stream()
                                    .map(field -> Types.of(field.getType()))
                                    .toList()));
        } else {
            throw tokens.expected("CREATE TABLE, CREATE VIEW, INSERT INTO, SELECT, WITH or EXPLAIN");
        }
    }

    private void create(Tokens tokens) {
        tokens.take("TEMPORARY");
        boolean isView = tokens.take("VIEW");
        if (!isView && !tokens.take("TABLE")) {
            throw tokens.expected("TABLE or VIEW");
        }
        if (tokens.take("IF", "NOT", "EXISTS")
                && definitions.containsKey(tokens.peek().text())) {
            return;
        }
        if (!isView) {
            declare(TableParser.parse(tokens));
            return;
        }
        Token name = tokens.name();
        List<String> columns =
                tokens.peek().is("(") ? tokens.names().stream().map(Token::text).toList() : List.of();
        tokens.expect("AS");
        Definition.View view = new Definition.View(name.text(), columns, tokens.until());
        claim(view);
        library.planner().add(view);
    }

    /** A table with computed columns is a view of its stored ones. */
    private void declare(Definition.Table table) {
        claim(table);
        boolean computes = table.columns().stream().anyMatch(column -> column.type() == null);
        Path home = folder;
        Definition.Given stored = new Definition.Given(
                computes ? table.name() + " as stored" : table.name(),
                Inputs.storedColumns(table),
                Inputs.timeColumn(table),
                () -> inputs.stream(table, home));
        declared.put(stored, table);
        library.planner().add(stored);
        if (computes) {
            List<Token> query = new ArrayList<>();
            for (Definition.Column column : table.columns()) {
                query.addAll(column.name().as(query.isEmpty() ? "SELECT" : ","));
                query.addAll(column.expression());
                query.addAll(column.name().as(column.type() == null ? "AS" : ""));
                query.add(column.name().as(Token.Kind.QUOTED, column.name().text()));
            }
            query.addAll(table.token().as("FROM"));
            query.add(table.token().as(Token.Kind.QUOTED, stored.name()));
            library.planner().add(new Definition.View(table.name(), List.of(), query));
        }
    }

    private void insert(Tokens tokens) {
        Token name = tokens.name();
        if (!(definitions.get(name.text()) instanceof Definition.Table table)) {
            throw name.error("There is no table '%s' to insert into.%s"
                    .formatted(name.text(), SqlError.suggest(name.text(), definitions.keySet())));
        }
        Schema schema = Inputs.storedColumns(table);
        RelNode plan = plan(tokens);
        if (plan.getRowType().getFieldCount() != schema.fields().size()) {
            throw name.error("Table '%s' has the columns %s, but the query gives %s."
                    .formatted(name.text(), schema.names(), plan.getRowType().getFieldNames()));
        }
        RowStream rows = translator(tokens)
                .result(
                        plan,
                        schema.names(),
                        schema.fields().stream().map(Field::type).toList());
        rows.output(table.name());
        if (!table.options().isEmpty()) {
            Options options = new Options(table, rows.schema(), rows.isUpdating(), folder);
            options.make(Connector::sink);
            outputs.put(table.name(), options);
        }
    }

    /** Plans the query that comes next, up to its {@code EMIT} clause. */
    private RelNode plan(Tokens tokens) {
        RelNode plan = library.planner().plan(tokens.until("EMIT"));
        List<Definition.Given> read = RelOptUtil.findAllTables(plan).stream()
                .map(table -> requireNonNull(table.unwrap(Definition.Given.class)))
                .distinct()
                .toList();
        inputs.planFor(
                read.stream().map(declared::get).filter(Objects::nonNull).toList(),
                !declared.keySet().containsAll(read),
                folder);
        return plan;
    }

    private Translator translator(Tokens emitClause) {
        return new Translator(library, Emit.read(emitClause, neverExpire), stepNames);
    }

    private void claim(Definition definition) {
        if (definitions.putIfAbsent(definition.name(), definition) != null) {
            throw new Refusal(
                    definition.name(),
                    "There is already a table or view '%s'. Choose another name.".formatted(definition.name()));
        }
    }
}

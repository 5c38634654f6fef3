package dev.tailrace.sql.internal.calcite;

import static java.util.Objects.requireNonNull;

import dev.tailrace.core.row.DataType;
import dev.tailrace.core.row.Field;
import dev.tailrace.sql.internal.catalog.Definition;
import dev.tailrace.sql.internal.text.Token;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.ViewExpanders;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Validates queries against the tables and views that it has been given, and turns them into relational algebra. */
public final class Planner {
    static final SqlConformance CONFORMANCE = new SqlDelegatingConformance(SqlConformanceEnum.DEFAULT) {
        @Override
        public boolean isBangEqualAllowed() {
            return true;
        }

        @Override
        public boolean isPercentRemainderAllowed() {
            return true;
        }

        /** For casts from booleans to integers. */
        @Override
        public boolean allowLenientCoercion() {
            return true;
        }

        @Override
        public boolean isLimitStartCountAllowed() {
            return true;
        }
    };

    private final RelDataTypeFactory types = Types.newFactory();
    private final CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
    private final Functions functions;
    private final Set<String> tables = new HashSet<>();
    private final Set<String> columns = new HashSet<>(WindowFunction.COLUMNS);
    private final Map<String, QuerySize> viewSizes = new HashMap<>();
    private final RelOptCluster cluster;

    public Planner(Functions functions) {
        this.functions = functions;
        schema.add("STRING", factory -> Types.of(factory, DataType.STRING));
        schema.add("BYTES", factory -> Types.of(factory, DataType.BYTES));
        // Calcite would otherwise generate and compile Java: for metadata, and from the user's literals to fold them.
        HepPlanner planner = new HepPlanner(HepProgram.builder().build());
        planner.setExecutor((builder, constants, folded) -> folded.addAll(constants));
        cluster = RelOptCluster.create(planner, new RexBuilder(types));
        cluster.setMetadataQuerySupplier(
                () -> new RelMetadataQuery(new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)));
    }

    public RexBuilder rex() {
        return cluster.getRexBuilder();
    }

    /** A scan of it gives the definition back from {@code getTable().unwrap}. */
    public void add(Definition.Given rows) {
        RelDataTypeFactory.Builder row = types.builder();
        for (Field field : rows.schema().fields()) {
            row.add(
                            field.name(),
                            rows.dates().contains(field.name())
                                    ? types.createSqlType(SqlTypeName.DATE)
                                    : Types.of(types, field.type()))
                    .nullable(field.type().isNullable());
        }
        add(rows.name(), row.build(), rows, table -> LogicalTableScan.create(cluster, table, List.of()));
    }

    /** Checks the view now. Each use plans it again, so that filters reach into it. */
    public void add(Definition.View view) {
        RelDataType row = plan(view).getRowType();
        QueryText text = new QueryText(view.query());
        viewSizes.put(view.name(), QuerySize.of(text.parse(), text, viewSizes));
        add(view.name(), row, view, table -> plan(view));
    }

    /** The query's algebra, with just its own columns, before any rewriting. */
    public RelNode plan(List<Token> query) {
        return Failures.explained(() -> convert(query));
    }

    private RelNode convert(List<Token> query) {
        QueryText text = new QueryText(query);
        SqlNode tree = text.parse();
        if (!tree.isA(SqlKind.QUERY)) {
            throw query.get(0).error("Expected a query.");
        }
        QuerySize.of(tree, text, viewSizes);
        SqlNode marked = requireNonNull(tree.accept(new AsOfJoins()));
        marked.accept(new Unsupported(text));
        CalciteCatalogReader catalog =
                new CalciteCatalogReader(schema, List.of(), types, CalciteConnectionConfig.DEFAULT);
        SqlValidator validator = SqlValidatorUtil.newValidator(
                functions,
                catalog,
                types,
                SqlValidator.Config.DEFAULT
                        .withConformance(CONFORMANCE)
                        .withTypeCoercionFactory((factory, user) -> new Coercions(factory, user, text))
                        .withIdentifierExpansion(true)
                        .withDefaultNullCollation(NullCollation.LOW));
        SqlToRelConverter.Config config = SqlToRelConverter.config()
                .withExpand(false)
                .withInSubQueryThreshold(Integer.MAX_VALUE)
                .withRelBuilderConfigTransform(PlainBuilder::plain);
        try {
            return new SqlToRelConverter(
                            ViewExpanders.simpleContext(cluster),
                            validator,
                            catalog,
                            cluster,
                            StandardConvertletTable.INSTANCE,
                            config)
                    .convertQuery(validator.validate(marked), false, true)
                    .project(true);
        } catch (CalciteContextException e) {
            throw text.explain(
                    e,
                    tables,
                    columns,
                    functions.getOperatorList().stream()
                            .map(SqlOperator::getName)
                            .toList());
        }
    }

    private RelNode plan(Definition.View view) {
        RelNode query = plan(view.query());
        if (view.columns().isEmpty()) {
            return query;
        }
        if (view.columns().size() != query.getRowType().getFieldCount()) {
            throw view.query()
                    .get(0)
                    .error("The view names %d columns, but its query has %d."
                            .formatted(view.columns().size(), query.getRowType().getFieldCount()));
        }
        return LogicalProject.create(
                query,
                List.of(),
                cluster.getRexBuilder().identityProjects(query.getRowType()),
                view.columns(),
                Set.of());
    }

    private void add(String name, RelDataType row, Definition definition, Function<RelOptTable, RelNode> scan) {
        tables.add(name);
        columns.addAll(row.getFieldNames());
        schema.add(name, new Named(row, definition, scan));
    }

    private static final class Named extends AbstractTable implements TranslatableTable {
        private final RelDataType row;
        private final Definition definition;
        private final Function<RelOptTable, RelNode> scan;

        Named(RelDataType row, Definition definition, Function<RelOptTable, RelNode> scan) {
            this.row = row;
            this.definition = definition;
            this.scan = scan;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory factory) {
            return row;
        }

        @Override
        public RelNode toRel(RelOptTable.ToRelContext context, RelOptTable table) {
            return scan.apply(table);
        }

        @Override
        public <C> @Nullable C unwrap(Class<C> wanted) {
            return wanted.isInstance(definition) ? wanted.cast(definition) : super.unwrap(wanted);
        }
    }
}

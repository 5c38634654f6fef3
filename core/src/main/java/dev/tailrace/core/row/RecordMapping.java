package dev.tailrace.core.row;

import dev.tailrace.core.row.DataType.Kind;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches the components of Java records to columns. */
final class RecordMapping {
    private static final Map<Class<?>, DataType> PLAIN_TYPES = Map.of(
            Boolean.class, DataType.BOOLEAN,
            Integer.class, DataType.INT32,
            Long.class, DataType.INT64,
            Double.class, DataType.FLOAT64,
            Instant.class, DataType.TIMESTAMP,
            String.class, DataType.STRING,
            byte[].class, DataType.BYTES);

    private RecordMapping() {}

    static Schema schemaOf(Class<? extends Record> type) {
        Schema.Builder schema = Schema.builder();
        for (RecordComponent component : type.getRecordComponents()) {
            DataType column = columnType(component);
            schema.column(component.getName(), isNullable(component) ? column.nullable() : column);
        }
        return schema.build();
    }

    static <R extends Record> Function<Row, R> reader(Schema schema, Class<R> type) {
        RecordComponent[] components = type.getRecordComponents();
        List<Function<Row, @Nullable Object>> readers = new ArrayList<>();
        for (RecordComponent component : components) {
            Field field = match(component.getName(), schema.fields(), Field::name)
                    .orElseThrow(() -> new IllegalArgumentException("%s has no column. The columns are: %s."
                            .formatted(describe(component), String.join(", ", schema.names()))));
            checkTypes(component, field);
            readers.add(componentReader(component, field));
        }
        Constructor<R> constructor = canonicalConstructor(type);
        return row -> {
            @Nullable Object[] values = new Object[components.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = readers.get(i).apply(row);
            }
            try {
                return constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw unwrap(e);
            }
        };
    }

    static <R extends Record> BiConsumer<R, RowBuilder> writer(Schema schema, Class<R> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<Method> accessors = new ArrayList<>();
        for (Field field : schema.fields()) {
            RecordComponent component = match(field.name(), components, RecordComponent::getName)
                    .orElseThrow(() -> new IllegalArgumentException("Column '%s' has no component in %s, which has: %s."
                            .formatted(
                                    field.name(),
                                    type.getSimpleName(),
                                    components.stream()
                                            .map(RecordComponent::getName)
                                            .collect(Collectors.joining(", ")))));
            checkTypes(component, field);
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            accessors.add(accessor);
        }
        return (value, row) -> {
            try {
                for (Field field : schema.fields()) {
                    row.setObject(field, accessors.get(field.index).invoke(value));
                }
            } catch (ReflectiveOperationException e) {
                throw unwrap(e);
            }
        };
    }

    /** The candidate of exactly this name, or else the only one that differs by just case and underscores. */
    private static <T> Optional<T> match(String name, List<T> candidates, Function<T, String> nameOf) {
        List<T> near = candidates.stream()
                .filter(candidate -> nameOf.apply(candidate).replace("_", "").equalsIgnoreCase(name.replace("_", "")))
                .toList();
        return near.size() == 1
                ? Optional.of(near.get(0))
                : near.stream()
                        .filter(candidate -> nameOf.apply(candidate).equals(name))
                        .findFirst();
    }

    private static Function<Row, @Nullable Object> componentReader(RecordComponent component, Field field) {
        Class<?> type = component.getType();
        Function<Row, Object> present;
        if (field instanceof TimestampField time && boxed(type) == Long.class) {
            present = row -> row.get(time);
        } else if (field instanceof StringField text && type.isEnum()) {
            present = row -> constant(component, row.getString(text));
        } else {
            present = row -> BoxedValues.read(row, field);
        }
        return row -> {
            if (!row.isNull(field)) {
                return present.apply(row);
            }
            if (type.isPrimitive()) {
                throw new IllegalArgumentException("Column '%s' is NULL, which %s cannot hold. Declare it as %s."
                        .formatted(
                                field.name(), describe(component), boxed(type).getSimpleName()));
            }
            return null;
        };
    }

    private static Object constant(RecordComponent component, String name) {
        Object[] constants = component.getType().getEnumConstants();
        for (Object constant : constants) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw new IllegalArgumentException("%s cannot be '%s'. Its values are %s."
                .formatted(describe(component), name, Arrays.toString(constants)));
    }

    private static void checkTypes(RecordComponent component, Field field) {
        Kind has = component.getType() == BigDecimal.class
                ? Kind.DECIMAL
                : columnType(component).kind();
        Kind wanted = field.type().kind();
        if (has != wanted && !(has == Kind.INT64 && wanted == Kind.TIMESTAMP)) {
            throw new IllegalArgumentException("%s is a %s, but column '%s' is %s. Change one to match the other."
                    .formatted(describe(component), component.getType().getSimpleName(), field.name(), field.type()));
        }
    }

    private static DataType columnType(RecordComponent component) {
        Class<?> type = component.getType();
        if (type == BigDecimal.class) {
            Decimal decimal = component.getAnnotation(Decimal.class);
            if (decimal == null) {
                throw new IllegalArgumentException(
                        "%s needs a scale. Mark it, for example, @Decimal(scale = 4).".formatted(describe(component)));
            }
            return DataType.decimal(decimal.precision(), decimal.scale());
        }
        DataType plain = type.isEnum() ? DataType.STRING : PLAIN_TYPES.get(boxed(type));
        if (plain == null) {
            throw new IllegalArgumentException(
                    "%s is a %s, which no column can hold. Use boolean, int, long, double, BigDecimal, Instant, String, an enum or byte[]."
                            .formatted(describe(component), type.getSimpleName()));
        }
        return plain;
    }

    private static boolean isNullable(RecordComponent component) {
        boolean isBox = MethodType.methodType(component.getType()).hasWrappers();
        return isBox
                || Stream.of(
                                component.getAnnotatedType().getAnnotations(),
                                component.getAccessor().getAnnotations())
                        .flatMap(Arrays::stream)
                        .anyMatch(annotation ->
                                annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    private static <R> Constructor<R> canonicalConstructor(Class<R> type) {
        try {
            Constructor<R> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw unwrap(e);
        }
    }

    private static RuntimeException unwrap(ReflectiveOperationException e) {
        return e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    }

    private static String describe(RecordComponent component) {
        return component.getDeclaringRecord().getSimpleName() + "." + component.getName();
    }
}

package dev.tailrace.cli.stored;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which classes of the product decide what stored words mean, and which of them a job is made of. */
final class Coverage {
    private static final String TABLE = "dev.tailrace.core.internal.state.Table";
    private static final String OPERATOR = "dev.tailrace.core.internal.plan.Operator";
    private static final String OPERATORS = "dev.tailrace.operators.internal.";

    /** Their words lie in a table that another class holds. */
    private static final Set<String> TENANTS = Set.of(
            OPERATORS + "aggregate.Accumulator",
            OPERATORS + "aggregate.Fold",
            OPERATORS + "aggregate.WeightedTotals",
            OPERATORS + "sketch.Sketch",
            OPERATORS + "window.Division",
            OPERATORS + "ordered.Step");

    private Coverage() {}

    /** Every operator, every holder of a table, and every tenant of one. */
    static Set<String> classesThatMayStore() {
        return new ClassFileImporter()
                        .withImportOption(
                                location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
                        .importPackages("dev.tailrace.operators.internal", "dev.tailrace.core.internal.plan")
                        .stream()
                        .filter(type -> !type.getModifiers().contains(JavaModifier.ABSTRACT))
                        .filter(type -> type.isAssignableTo(OPERATOR)
                                || TENANTS.stream().anyMatch(type::isAssignableTo)
                                || holdsTable(type))
                        .map(JavaClass::getName)
                        .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The product's classes that can be reached from a job, with clones under the names of their templates. */
    static Set<String> classesIn(Object job) throws IllegalAccessException {
        Set<String> names = new TreeSet<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> waiting = new ArrayDeque<>(Set.of(job));
        while (!waiting.isEmpty()) {
            Object next = waiting.remove();
            if (seen.add(next)) {
                names.add(next.getClass().getName().replaceFirst("/.*", ""));
                partsOf(next).filter(Objects::nonNull).forEach(waiting::add);
            }
        }
        return names;
    }

    private static boolean holdsTable(JavaClass type) {
        return type.getAllFields().stream()
                .anyMatch(field ->
                        field.getRawType().getBaseComponentType().getName().equals(TABLE));
    }

    private static Stream<?> partsOf(Object whole) throws IllegalAccessException {
        if (whole instanceof Object[] array) {
            return Arrays.stream(array);
        } else if (whole instanceof Collection<?> collection) {
            return collection.stream();
        } else if (whole instanceof Map<?, ?> map) {
            return map.values().stream();
        }
        Stream.Builder<Object> parts = Stream.builder();
        for (Class<?> type = whole.getClass();
                type.getName().startsWith("dev.tailrace.");
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    parts.add(field.get(whole));
                }
            }
        }
        return parts.build();
    }
}

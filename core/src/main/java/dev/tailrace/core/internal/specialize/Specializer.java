package dev.tailrace.core.internal.specialize;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Clones plain Java classes, so that each part of a plan has a class of its own.
 *
 * <p>The JIT profiles and compiles by class. Code shared by every plan sees many targets at each call and inlines none;
 * a clone sees one. The JIT also trusts the final fields of hidden classes and of records, so all that a clone reaches
 * through them from its {@linkplain #constant constant} is folded into its code.
 *
 * <p>A template is a class with one constructor. It has no lambdas, no nested classes that use its private members, no
 * {@code switch} on an enum and no mention of its own type in a signature, as those would refer to the original. Where
 * a class cannot be cloned the original runs, with the same results.
 */
public final class Specializer {
    private Specializer() {}

    /** Makes instances of one clone. */
    public interface Factory<T> {
        T create(Object... arguments);
    }

    /**
     * Clones a template whose instances are many, such as an operator that runs in every job of a pipeline.
     *
     * @param lookup a lookup in the template's package
     * @param type a supertype of the template
     * @param constant what the clone's {@link #constant} gives
     */
    public static <T> Factory<T> factory(
            MethodHandles.Lookup lookup, Class<T> type, Class<? extends T> template, Object constant) {
        Constructor<?> constructor = cloneOf(lookup, template, constant).getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return arguments -> {
            try {
                return type.cast(constructor.newInstance(arguments));
            } catch (ReflectiveOperationException e) {
                throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
            }
        };
    }

    /** The one instance of a new clone, for immutable parts of a plan that keep their settings in final fields. */
    public static <T> T instance(
            MethodHandles.Lookup lookup, Class<T> type, Class<? extends T> template, Object... arguments) {
        return factory(lookup, type, template, template).create(arguments);
    }

    /** For a template's {@code static final} field: the clone's constant, or null in the original class. */
    public static <C> @Nullable C constant(MethodHandles.Lookup own, Class<C> type) {
        try {
            return MethodHandles.classData(own, ConstantDescs.DEFAULT_NAME, type);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> cloneOf(MethodHandles.Lookup lookup, Class<?> template, Object constant) {
        try (InputStream file =
                template.getResourceAsStream("/" + template.getName().replace('.', '/') + ".class")) {
            return file == null
                    ? template
                    : lookup.defineHiddenClassWithClassData(file.readAllBytes(), constant, true)
                            .lookupClass();
        } catch (IOException | IllegalAccessException | UnsupportedOperationException | SecurityException e) {
            return template;
        }
    }
}

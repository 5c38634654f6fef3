package dev.tailrace.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tailrace.core.internal.plan.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules for the whole product. They live here because the command is the one module that sees all the others. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.tailrace");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.tailrace.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void coreKnowsNoOtherModule() {
        noClasses()
                .that()
                .resideInAPackage("dev.tailrace.core..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.tailrace..").and(not(resideInAnyPackage("dev.tailrace.core.."))))
                .check(PRODUCT);
    }

    @Test
    void connectorsAndTheCommandUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.tailrace.files..", "dev.tailrace.feeds..", "dev.tailrace.parquet..", "dev.tailrace.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.tailrace.core.internal..", "dev.tailrace.operators.internal..")
                .check(PRODUCT);
    }

    @Test
    void theMonitorKnowsNoInternalsButTheOutline() {
        noClasses()
                .that()
                .resideInAPackage("dev.tailrace.monitor..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.tailrace..internal..").and(not(belongToAnyOf(Outline.class))))
                .check(PRODUCT);
    }

    @Test
    void eachConnectorKeepsItsLibrariesToItself() {
        assertThat(PRODUCT.containPackage("dev.tailrace.parquet")).isTrue();
        Map.of(
                        "dev.tailrace.files..",
                        List.of("de.siegmar..", "com.fasterxml..", "tools.jackson.."),
                        "dev.tailrace.parquet..",
                        List.of("org.apache.parquet..", "org.apache.hadoop.."))
                .forEach((connector, libraries) -> noClasses()
                        .that()
                        .resideOutsideOfPackage(connector)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(libraries.toArray(String[]::new))
                        .check(PRODUCT));
    }

    @Test
    void onlyTheCheckpointModuleKnowsChronicleAndOnlyTheCommandKnowsThatModule() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.tailrace.checkpoint..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.openhft..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.tailrace.checkpoint..", "dev.tailrace.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.tailrace.checkpoint..")
                .check(PRODUCT);
    }

    @Test
    void noLibraryOrInternalTypeIsInAPublicSignature() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : PRODUCT.that(not(resideInAnyPackage("..internal..", "dev.tailrace.cli..")))) {
            for (JavaMember member : type.getMembers()) {
                if (type.getModifiers().contains(JavaModifier.PUBLIC)
                        && member.getModifiers().contains(JavaModifier.PUBLIC)) {
                    member.getAllInvolvedRawTypes().stream()
                            .filter(used -> !used.isPrimitive())
                            // A binder exists to take Micrometer's registry.
                            .filter(used -> !(type.getSimpleName().equals("JobMeters")
                                    && used.getSimpleName().equals("MeterRegistry")))
                            .filter(used -> used.getName().contains(".internal.")
                                    || !used.getName().matches("(java|javax\\.sql|dev\\.tailrace)\\..*"))
                            .forEach(used -> leaks.add(member.getFullName() + " shows " + used.getName()));
                }
            }
        }
        assertThat(leaks).isEmpty();
    }

    @Test
    void noClassOfTheApiIsOpenByAccident() {
        assertThat(api().filter(type -> !type.isInterface() && !type.isEnum())
                        .filter(type -> !type.getModifiers().contains(JavaModifier.FINAL)
                                && !type.reflect().isSealed())
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("CheckpointOptions", "ReplayOptions");
        assertThat(api().filter(type -> type.getConstructors().stream().anyMatch(ArchitectureTest::isPublic))
                        .map(JavaClass::getSimpleName))
                .containsExactlyInAnyOrder("JobFailedException", "MalformedException", "ResultNumber", "JobMeters");
    }

    /** A record cannot gain a component without breaking its callers. */
    @Test
    void theApiHasOneRecordAndNothingOfTheCommand() {
        assertThat(api().filter(JavaClass::isRecord).map(JavaClass::getSimpleName))
                .containsExactly("ResultNumber");
        assertThat(api().map(JavaClass::getPackageName)).doesNotContain("dev.tailrace.cli");
    }

    @Test
    void aMethodThatStartsABuilderSaysSo() {
        assertThat(api().filter(type -> !type.getSimpleName().endsWith("Builder"))
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> isPublic(method)
                                && !method.getRawParameterTypes().contains(method.getRawReturnType()))
                        .filter(method ->
                                method.getRawReturnType().getSimpleName().matches("(.*Sink)?Builder"))
                        .map(JavaMember::getName))
                .isNotEmpty()
                .allMatch(name -> name.matches("builder|.*Builder"));
    }

    private static Stream<JavaClass> api() {
        return PRODUCT.that(not(resideInAnyPackage("..internal.."))).stream().filter(ArchitectureTest::isExported);
    }

    private static boolean isExported(JavaClass type) {
        return isPublic(type)
                && type.getEnclosingClass().map(ArchitectureTest::isExported).orElse(true);
    }

    private static boolean isPublic(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC);
    }

    @Test
    void theLibrariesAreGuestsInTheirJvm() {
        JavaClasses libraries = PRODUCT.that(not(resideInAnyPackage("dev.tailrace.cli..")));
        fields().that().areStatic().should().beFinal().check(libraries);
        noClasses().should().callMethod(System.class, "exit", int.class).check(libraries);
        noClasses()
                .that()
                .doNotHaveSimpleName("Sinks") // Its console sink prints because it is asked to.
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(libraries);
    }
}

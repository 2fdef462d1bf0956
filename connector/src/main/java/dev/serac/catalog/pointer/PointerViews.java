package dev.serac.catalog.pointer;

import static dev.serac.catalog.ObjectKind.VIEW;

import dev.serac.catalog.CatalogErrors;
import dev.serac.catalog.TableName;
import dev.serac.catalog.View;
import dev.serac.catalog.Views;
import dev.serac.error.SeracException;
import dev.serac.format.json.ViewMetadataJson;
import dev.serac.format.properties.TableProperties;
import dev.serac.format.properties.ViewProperties;
import dev.serac.format.view.ViewMetadata;
import dev.serac.storage.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The views of a {@link PointerCatalog}. */
final class PointerViews implements Views {
  private final Pointers pointers;
  private final Storage storage;

  PointerViews(Pointers pointers, Storage storage) {
    this.pointers = pointers;
    this.storage = storage;
  }

  @Override
  public List<TableName> list(List<String> namespace) {
    return pointers.list(VIEW, namespace).stream()
        .sorted(Comparator.comparing(TableName::name))
        .toList();
  }

  @Override
  public boolean exists(TableName name) {
    return pointers.find(VIEW, name).isPresent();
  }

  @Override
  public Optional<View> find(TableName name) {
    return pointers.find(VIEW, name).map(location -> read(name, location));
  }

  @Override
  public View create(TableName name, ViewMetadata view) {
    pointers.checkCreatable(name);
    return commit(name, null, view);
  }

  @Override
  public View replace(View base, ViewMetadata next) {
    return commit(base.name(), base, next);
  }

  @Override
  public boolean drop(TableName name) {
    return pointers.drop(VIEW, name);
  }

  @Override
  public void rename(TableName from, TableName to) {
    pointers.rename(VIEW, from, to);
  }

  private View read(TableName name, String location) {
    try {
      return new View(name, location, ViewMetadataJson.read(location, storage.readAll(location)));
    } catch (SeracException e) {
      throw CatalogErrors.unreadableView(name, e);
    }
  }

  private View commit(TableName name, @Nullable View base, ViewMetadata view) {
    String location =
        MetadataFiles.newLocation(
            TableProperties.metadataFolder(view.location(), view.properties()),
            base == null ? null : base.metadataLocation(),
            ViewProperties.METADATA_CODEC.in(view.properties()));
    View next = new View(name, location, view);
    try (Attempt attempt = new Attempt(pointers, storage)) {
      attempt.write(location, ViewMetadataJson.write(location, view));
      attempt.add(new Swap.OfView(base, next));
      attempt.commit();
    }
    return next;
  }
}

package dev.serac.format.json;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.serac.format.Field;
import dev.serac.format.Schema;
import dev.serac.format.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaJsonTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "boolean"        | true                                   | true
          "long"           | 34                                     | 34
          "float"          | 0.1                                    | 0.1
          "double"         | "NaN"                                  | NaN
          "decimal(9, 2)"  | "14.20"                                | 14.20
          "date"           | "2017-11-16"                           | 17486
          "time"           | "22:31:08.123456"                      | 81068123456
          "timestamp"      | "1969-12-31T23:59:59.999999"           | -1
          "timestamptz"    | "2017-11-16T22:31:08.123456+00:00"     | 1510871468123456
          "timestamp_ns"   | "2017-11-16T22:31:08.123456789"        | 1510871468123456789
          "uuid"           | "f79c3e09-677c-4bbd-a479-3f349cb785e7" | f79c3e09-677c-4bbd-a479-3f349cb785e7
          "fixed[4]"       | "000102FF"                             | 000102FF
          {"type":"list","element-id":2,"element":"int","element-required":false} | [1,null] | [1, null]
          {"type":"map","key-id":2,"key":"string","value-id":3,"value":"int","value-required":true} | {"keys":["a"],"values":[1]} | {a=1}
          {"type":"struct","fields":[{"id":2,"name":"x","required":false,"type":"int"}]} | {"2":5} | {2=5}
          """)
  void defaultsHaveTheFormsOfTheSpecification(String type, String json, String value) {
    String text = schema(type + ",\"initial-default\":" + json);

    Schema schema = SchemaJson.fromJson(text);

    assertEquals(value, String.valueOf(schema.columns().get(0).initialDefault()));
    assertEquals(text, SchemaJson.toJson(schema));
  }

  @Test
  void typeNamesMayHaveBlanksAndLeaveOutDefaults() {
    assertEquals(new Type.Decimal(9, 2), type("decimal( 9 ,2 )"));
    assertEquals(new Type.Fixed(16), type("fixed[ 16 ]"));
    assertEquals(new Type.Geometry("OGC:CRS84"), type("geometry"));
    assertEquals(new Type.Geography("srid:4326", "spherical"), type("geography(srid:4326)"));
    assertEquals(new Type.Geography("srid:4326", "karney"), type("geography(srid:4326 , karney)"));
  }

  @Test
  void theWidestAndDeepestSchemasSurvive() {
    Type deep = Type.INT;
    for (int level = 1; level < Schema.MAX_DEPTH; level++) {
      deep = new Type.Struct(List.of(Field.optional(10_000 + level, "f", deep)));
    }
    List<Field> wide =
        IntStream.range(1, 5000).mapToObj(id -> Field.required(id, "c" + id, Type.LONG)).toList();
    Schema schema =
        new Schema(7, wide, List.of(1, 2))
            .plus(List.of(Field.optional(5000, "deep", deep).withDoc("ё")));

    assertEquals(schema, SchemaJson.fromJson(SchemaJson.toJson(schema)));
  }

  private static Type type(String name) {
    return SchemaJson.fromJson(schema('"' + name + '"')).columns().get(0).type();
  }

  private static String schema(String type) {
    return """
        {"type":"struct","schema-id":0,"fields":[{"id":1,"name":"c","required":false,"type":%s}]}"""
        .formatted(type);
  }
}

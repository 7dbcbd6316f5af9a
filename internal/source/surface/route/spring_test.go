package route_test

import (
	"maps"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

const springJava = "src/main/java/shop/"

var springShop = surface.Files{
	"src/main/resources/application.yml": "server:\n  servlet:\n    context-path: /shop\nlids: /lids\n",
	springJava + "Paths.java": `class Paths {
		static final String V = "v1";
		static class Jars { static final String ALL = V + "/jars"; } }`,
	springJava + "Jars.java": `import static shop.Paths.V;
		@RestController @RequestMapping(Paths.Jars.ALL) @PreAuthorize("hasRole('USER')")
		class Jars extends Crud<Jar> {
			@GetMapping({"", "/{id:[0-9]{1,9}}"}) Jar get() { return one; }
			@RequestMapping(path = V, method = {RequestMethod.PUT, POST}) @AdminOnly void put() {}
			void helper() {} }`,
	springJava + "Crud.java":      `abstract class Crud<T> { @DeleteMapping("/{id}") void delete(long id) {} }`,
	springJava + "AdminOnly.java": `@PreAuthorize("hasRole('ADMIN')") @interface AdminOnly {}`,
	springJava + "LidApi.java": `@RequestMapping("${lids}") interface LidApi {
		@RequestMapping("${x:all}") void all(); }`,
	springJava + "Lids.java":   `@RestController class Lids implements LidApi { @Override public void all() {} }`,
	springJava + "Bank.java":   `@FeignClient("bank") interface Bank { @GetMapping("/pay") void pay(); }`,
	springJava + "NoBank.java": `import a.web.bind.annotation.X; @Component class NoBank implements Bank {}`,
}

const springSecurity = `class Security {
	@Bean SecurityFilterChain chain(HttpSecurity http) {
		return http.authorizeHttpRequests(a -> a
			.requestMatchers(HttpMethod.GET, "/v1/jars/**").permitAll()
			.requestMatchers("/lids/*").hasRole("STAFF")
			.anyRequest().permitAll()).build(); } }`

var springKotlin = surface.Files{
	"Names.kt": "const val ROOT = \"/api\"\n",
	"Jars.kt": `package shop
import org.springframework.web.bind.annotation.*

@RestController
@RequestMapping("$ROOT/jars", produces = [JSON])
@Tag(name = "jars")
class Jars {
  @GetMapping(value = ["/a", B,])
  fun all() = 1

  companion object {
    const val B = "/b"
  }
}

data class Jar(val name: String)
`,
	"Security.kt": `class Security {
  fun chain(http: HttpSecurity) {
    http {
      authorizeHttpRequests {
        authorize("/api/jars/a", permitAll)
        authorize(anyRequest, authenticated)
      }
    }
  }
}
`,
}

func TestSpringRoutes(t *testing.T) {
	const user, admin = ` PreAuthorize("hasRole("USER")")`, ` PreAuthorize("hasRole("ADMIN")")`
	expectRoutes(t, routesIn(t, "spring", springShop),
		"GET /shop/v1/jars"+user, "GET /shop/v1/jars/{id}"+user, "DELETE /shop/v1/jars/{id}"+user,
		"PUT /shop/v1/jars/v1"+admin, "POST /shop/v1/jars/v1"+admin, "ANY /shop/lids/all")
	expectRoutes(t, routesIn(t, "spring", springKotlin), "GET /api/jars/a", "GET /api/jars/b authenticated")
}

func TestSpringFollowsAChangeToOtherFiles(t *testing.T) {
	expectRoutes(t, editProject(t, springShop, springJava+"LidApi.java", "x:all", "x:any").lines,
		"- ANY /shop/lids/all", "+ ANY /shop/lids/any")
	expectRoutes(t, editProject(t, springShop, "src/main/resources/application.yml", "/lids", "/caps").lines,
		"- ANY /shop/lids/all", "+ ANY /shop/caps/all")
	expectRoutes(t, editProject(t, springShop, springJava+"Security.java", "", springSecurity).lines,
		"- ANY /shop/lids/all", `+ ANY /shop/lids/all hasRole("STAFF")`)
	expectRoutes(t, editProject(t, springKotlin, "Names.kt", "/api", "/v2").lines,
		"- GET /api/jars/a", "- GET /api/jars/b authenticated",
		"+ GET /v2/jars/a authenticated", "+ GET /v2/jars/b authenticated")
}

func TestSpringFollowsAConstantThroughTheSecurityConfiguration(t *testing.T) {
	files := maps.Clone(springShop)
	files[springJava+"Security.java"] = strings.Replace(springSecurity, `"/lids/*"`, "Staff.PATHS", 1)
	files[springJava+"Staff.java"] = `class Staff { static final String[] PATHS = {"/lids/*"}; }`
	expectRoutes(t, editProject(t, files, springJava+"Staff.java", "lids", "caps").lines,
		`- ANY /shop/lids/all hasRole("STAFF")`, "+ ANY /shop/lids/all")
}

func TestSpringMappingWithoutAStereotype(t *testing.T) {
	files := surface.Files{"Jars.java": `public class Jars { @GetMapping("/jars") public String all() { return ""; } }`}
	expectRoutes(t, editProject(t, files, "Jars.java", "/jars", "/v2/jars").lines, "- GET /jars", "+ GET /v2/jars")
}

func TestSpringInterfaceThatIsGeneratedIsAGap(t *testing.T) {
	files := maps.Clone(springShop)
	delete(files, springJava+"LidApi.java")
	expectRoutes(t, editProject(t, files, springJava+"Lids.java", "all", "any").lines,
		"? its routes may be declared by LidApi, which is not in the repository")
}

func TestSpringReadsNothingMoreForHarmlessEdits(t *testing.T) {
	expectRoutes(t, editProject(t, springKotlin, "Jars.kt", "= 1", "= 2").touched, "Jars.kt")
	added := editProject(t, springShop, springJava+"Paths.java", "static class", `static final String W = "w"; class`)
	expectRoutes(t, added.touched, springJava+"Paths.java")
}

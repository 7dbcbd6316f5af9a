package route_test

import (
	"testing"

	"example.com/recount/internal/source/surface"
)

func TestNestJoinsPrefixVersionModuleAndGuards(t *testing.T) {
	expectRoutes(t, routesIn(t, "nestjs", surface.Files{
		"src/main.ts": `import { NestFactory } from '@nestjs/core';
async function start() {
  const app = await NestFactory.create(AppModule);
  const prefix = 'api';
  app.setGlobalPrefix(prefix, { exclude: [{ path: 'health', method: RequestMethod.GET }] });
  app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' });
}`,
		"src/app.module.ts": `import { PlotsModule } from './plots.module';
@Module({
  imports: [RouterModule.register([{ path: 'garden', children: [PlotsModule] }])],
  providers: [{ provide: APP_GUARD, useClass: Login }],
})
export class AppModule {
  configure(consumer) {
    consumer.apply(Audit).exclude({ path: 'garden/plots', method: RequestMethod.GET }).forRoutes('garden');
  }
}`,
		"src/plots.module.ts": `import { Plots } from 'src/plots.controller';
@Module({ controllers: [Plots] }) export class PlotsModule {}`,
		"src/keys.ts": `export enum Key { Plots = 'plots' }`,
		"src/base.ts": `export abstract class Base { @Delete(':id') remove() {} }`,
		"src/plots.controller.ts": `import { Controller } from '@nestjs/common';
import { Key } from './keys';
import { Base } from './base';
@ApiTags('plots') @Controller(Key.Plots) @UseGuards(Member, AuthGuard("jwt"))
export class Plots extends Base {
  @Get() list() {}
  @Roles(Role.Admin) // only
  @Version(['2', '3']) @HttpCode(204) @Put(':id') update(@Param('id') id: string) {}
  helper() {}
}`,
		"src/health.controller.ts": `import { Controller, VERSION_NEUTRAL } from '@nestjs/common';
@Controller({ path: 'health', version: VERSION_NEUTRAL })
export class Health { @Public() @Get() check() {} @Post() reset() {} }`,
	}),
		"GET /health Login, Public()",
		"POST /api/health Login",
		`GET /api/v1/garden/plots Login, Member, AuthGuard("jwt")`,
		`DELETE /api/v1/garden/plots/{id} Audit, Login, Member, AuthGuard("jwt")`,
		`PUT /api/v2/garden/plots/{id} Audit, Login, Member, AuthGuard("jwt"), Roles(Role.Admin)`,
		`PUT /api/v3/garden/plots/{id} Audit, Login, Member, AuthGuard("jwt"), Roles(Role.Admin)`)
}

func TestNestKeepsApplicationsApart(t *testing.T) {
	const controller = `import '@nestjs/common'; @Controller() export class A { @Get('x') x() {} }`
	const start = `const app = NestFactory.create(M); `
	expectRoutes(t, routesIn(t, "nestjs", surface.Files{
		"one/src/main.ts":         start + `app.setGlobalPrefix(config.get('app.prefix'));`,
		"one/src/config.ts":       `export default registerAs('app', () => ({ prefix: process.env.P ?? 'one' }));`,
		"one/src/a.controller.ts": controller,
		"two/src/main.ts":         start + `app.setGlobalPrefix(choose());`,
		"two/src/a.controller.ts": controller,
	}), "GET /one/x", "GET {?}/x")
}

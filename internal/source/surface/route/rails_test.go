package route_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/recount/internal/source/surface"
)

func TestRailsRoutes(t *testing.T) {
	for source, want := range map[string][]string{
		"resources :jars": {
			"GET /jars", "POST /jars", "GET /jars/new", "GET /jars/{id}/edit", "GET /jars/{id}",
			"PATCH /jars/{id}", "PUT /jars/{id}", "DELETE /jars/{id}",
		},
		"resource :cart, except: %i[new edit update]": {"GET /cart", "POST /cart", "DELETE /cart"},
		"resources(:categories, only: [], param: :slug, path: 'c') { get :top; post :hide, on: :member }": {
			"GET /c/{category_slug}/top", "POST /c/{slug}/hide",
		},
		"namespace(:a) { resources(:jars, only: [], shallow: true) { resources :lids, only: [:index, :show] } }": {
			"GET /a/jars/{jar_id}/lids", "GET /a/lids/{id}",
		},
		"concern(:c) { collection { get 'find' } }\nresources :jars, :lids, only: [], concerns: :c": {
			"GET /jars/find", "GET /lids/find",
		},
		"scope('/x(/:locale)') { root 'a#b'; match '*rest' => 'a#c', via: [:get, :put] }": {
			"GET /x(/{locale})", "GET /x(/{locale})/{rest}", "PUT /x(/{locale})/{rest}",
		},
		"authenticate :user do\n mount Jobs::Web => '/jobs'\nend": {"ANY /jobs authenticate(:user)"},
		"%w[a b].each { |x| get \"#{x}/y\" }\nget path if true":   {"GET /a/y", "GET /b/y", "GET {?}"},
		"scope(:v1) { draw :more }":                               {"GET /v1/more"},
		"devise_for :users, only: :sessions, path: '', sign_out_via: :get": {
			"GET /sign_in", "POST /sign_in", "GET /sign_out",
		},
		"devise_for :users, path_names: { sign_in: 'in' }, skip: :passwords": {
			"GET /users/in", "POST /users/in", "DELETE /users/sign_out",
		},
	} {
		expectRoutes(t, routesIn(t, "rails", surface.Files{
			"config/routes.rb":      "Rails.application.routes.draw do\n" + source + "\nend\n",
			"config/routes/more.rb": "get :more",
			"app/models/user.rb":    "class User\n devise :database_authenticatable, :recoverable\nend",
		}), want...)
	}
}

var railsShop = surface.Files{
	"other/config/routes.rb":     "get 'other'",
	"shop/config/application.rb": "config.api_only = true",
	"shop/config/routes.rb": `Rails.application.routes.draw do
		use_library
		root "home#show"
		namespace(:admin) { resources :jars, except: [:create, :update] }
	end`,
	"shop/app/controllers/concerns/login.rb": `module Login
		included { before_action :require_login }
		class_methods do
			def allow_guests(**options)
				skip_before_action :require_login, **options
			end
		end
	end`,
	"shop/app/controllers/application_controller.rb": "class ApplicationController\n include Login\nend",
	"shop/app/controllers/home_controller.rb": `class HomeController < ApplicationController
		allow_guests only: :show
		def show
			head :ok
		end
	end`,
	"shop/app/controllers/admin/base_controller.rb": `class Admin::BaseController < ApplicationController
		before_action :require_admin, except: :index
	end`,
	"shop/app/controllers/admin/jars_controller.rb": `module Admin
		class JarsController < BaseController
			skip_before_action :require_admin, only: [:show]
		end
	end`,
}

func TestRailsGuards(t *testing.T) {
	expectRoutes(t, routesIn(t, "rails", railsShop), "GET /", "GET /other", "GET /admin/jars require_login",
		"GET /admin/jars/{id} require_login", "DELETE /admin/jars/{id} require_login, require_admin")
}

func TestRailsReadsOnlyTheApplicationThatChanged(t *testing.T) {
	edit := editProject(t, railsShop, "shop/app/controllers/admin/base_controller.rb", ":index", ":destroy")
	expectRoutes(t, edit.lines,
		"- GET /admin/jars require_login", "+ GET /admin/jars require_login, require_admin",
		"- DELETE /admin/jars/{id} require_login, require_admin", "+ DELETE /admin/jars/{id} require_login")
	if slices.ContainsFunc(edit.touched, func(path string) bool { return !strings.HasPrefix(path, "shop/") }) {
		t.Errorf("read %v", edit.touched)
	}
	const home = "shop/app/controllers/home_controller.rb"
	expectRoutes(t, editProject(t, railsShop, home, ":ok", ":gone").touched, home)
}

func TestRailsGaps(t *testing.T) {
	expectRoutes(t, editProject(t, railsShop, "shop/config/routes.rb", "use_library", "use_another").lines,
		"? the routes that `use_another` adds here could not be worked out")
	expectRoutes(t, editProject(t, railsShop, "other/config/routes.rb", "get", "def a\n a\n a\nend\na\nget").lines,
		"- GET /other", "? its routes are over the limit of 200,000 steps or 200 levels")
}

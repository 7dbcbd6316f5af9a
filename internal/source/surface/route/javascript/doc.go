// Package javascript reads the routes of Express, NestJS and Next.js.
package javascript

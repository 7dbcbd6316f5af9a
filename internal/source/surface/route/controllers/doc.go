// Package controllers reads the routes of Spring and ASP.NET.
package controllers
